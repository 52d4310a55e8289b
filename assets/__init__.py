"""Which tables exist: their builders, their checks and the Dagster assets around them."""
