"""The words that the clause rules of English and German look for, side by side."""
