"""Data-quality checks. DuckDB measures a draft table, and Great Expectations judges the measures."""
