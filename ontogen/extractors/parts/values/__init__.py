"""Reads what a clause compares, sets and times."""
