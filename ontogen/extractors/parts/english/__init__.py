"""What follows from English word order."""
