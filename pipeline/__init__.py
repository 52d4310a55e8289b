"""When and how things run: the project, the Dagster definitions and the command line."""
