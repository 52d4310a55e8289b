"""Table contracts and SQL models, with a small runner for Spark."""
