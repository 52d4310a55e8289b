"""Each model is its shapes and its score. `base.py` explains the parts."""
