"""The HEER library: usable in a notebook, with no Dagster and no JVM."""
