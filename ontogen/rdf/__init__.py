"""The vocabulary, the writer and the store."""
