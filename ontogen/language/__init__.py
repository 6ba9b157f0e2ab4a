"""The parser, the sentence encoders, the thesauri and their models."""
