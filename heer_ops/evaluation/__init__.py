"""Measure the parts of heer against labelled data."""
