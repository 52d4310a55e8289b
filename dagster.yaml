# Read by `dagster dev` and `dagster job execute` from this folder when DAGSTER_HOME is not set.
telemetry:
  enabled: false
nux:
  enabled: false
