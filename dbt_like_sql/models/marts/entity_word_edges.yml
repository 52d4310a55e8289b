description: One row per entity and word that share a window (the paper's G_ec).
stage: graph
key: [entity_id, word_id]
columns:
  entity_id: {type: long, description: The entity., references: linked_mentions.entity_id}
  word_id: {type: long, description: The word., references: words.word_id}
  weight: {type: long, description: Co-occurrences., at_least: 1}
