# Set HEER_PROJECT to the project's folder, then: dagster dev -w workspace.yaml
load_from:
  - python_module:
      module_name: pipeline.definitions
      location_name: heer
