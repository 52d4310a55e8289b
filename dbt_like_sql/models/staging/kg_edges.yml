description: One row per unordered pair of entities that the KG relates.
stage: kg
key: [entity_id_a, entity_id_b]
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
