"""What follows from German word order."""
