"""The SPARQL endpoint and the explorer. They read the store only."""
