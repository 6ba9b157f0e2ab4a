"""Turns English and German requirement specifications into OWL ontologies."""
