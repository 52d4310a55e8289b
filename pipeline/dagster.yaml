# The Dagster instance of a heer project.
telemetry:
  enabled: false
nux:
  enabled: false
# A project has one writer, so a second run would only wait with a process of its own.
concurrency:
  runs:
    max_concurrent_runs: 1
