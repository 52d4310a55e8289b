"""Readers of news and KG files."""
