description: One row per unordered pair of entities that share a window (the paper's G_ee).
stage: graph
key: [entity_id_a, entity_id_b]
columns:
  entity_id_a: {type: long, description: The lower id., references: linked_mentions.entity_id}
  entity_id_b: {type: long, description: The higher id., references: linked_mentions.entity_id}
  weight: {type: long, description: Co-occurrences., at_least: 1}
