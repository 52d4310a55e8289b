"""Networks: an encoder of sentences, an aggregator of bags, and perhaps the entities' types."""
