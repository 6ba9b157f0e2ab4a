"""Deals a sentence's words out to conditions and main clauses."""
