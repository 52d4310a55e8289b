"""A small, fast tagger that learns from another tagger's spans on a sample of the user's own lines."""
