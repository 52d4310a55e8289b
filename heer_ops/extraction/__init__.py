"""Extractors that learn a KG's own relation types from the sentences that name its facts."""
