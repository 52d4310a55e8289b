"""Which tables exist: their builders, their checks and the Dagster assets around them."""

import warnings

# heer hands Spark nothing but Arrow.
warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas", FutureWarning)
