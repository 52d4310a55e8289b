"""Knowledge-graph embeddings, which score the facts that a graph lacks."""
