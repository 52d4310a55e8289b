"""From sentences to the nodes and edges of the textual graph (HEER, section III-A)."""
