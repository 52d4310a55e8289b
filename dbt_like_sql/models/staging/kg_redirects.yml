description: One row per redirect, with the end of its chain of up to eight.
stage: kg
key: [entity_id]
columns:
  entity_id: {type: long, description: The redirect., references: kg_resources.entity_id}
  target_id: {type: long, description: The entity that it stands for., references: kg_resources.entity_id}
