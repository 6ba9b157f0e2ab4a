"""Learns a document's own pattern from what repeats in it, whatever its format."""
