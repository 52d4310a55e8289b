"""Writes the predicted graph, or its changes, for other tools."""
