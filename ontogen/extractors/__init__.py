"""Parsed text in, typed results out. Each package also states its results as triples."""
