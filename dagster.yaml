# Read by `dagster dev` and `dagster job execute` from this folder when DAGSTER_HOME is not set.
telemetry:
  enabled: false
nux:
  enabled: false
# A project has one writer, so a second run would only wait with a process of its own.
concurrency:
  runs:
    max_concurrent_runs: 1
