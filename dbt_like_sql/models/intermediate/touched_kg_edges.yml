description: One row per KG edge that is embedded, between two entities of the news or to a neighbour that they share.
stage: graph
key: [entity_id_a, entity_id_b]
rows: {at_most_those_of: kg_edges}
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
