description: One row per relation that this chunk promoted into the KG. Later chunks train on it.
stage: learning
engine: python
# It comes after every other table: once it is there, the chunk is built.
inputs: [relations, extracted_relations, plausibilities, pu_model]
key: [entity_id_a, entity_id_b]
rows: {at_most_those_of: relations}
columns:
  entity_id_a: {type: long, description: The lower id., references: relations.entity_id_a}
  entity_id_b: {type: long, description: The higher id., references: relations.entity_id_b}
  score: {type: double, description: The score at promotion., at_least: 0, at_most: 1}
