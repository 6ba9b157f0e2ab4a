"""Answers to questions about a built ontology. They read the store only."""
