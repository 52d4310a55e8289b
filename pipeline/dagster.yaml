# The Dagster instance of a heer project.
telemetry:
  enabled: false
nux:
  enabled: false
