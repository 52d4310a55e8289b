description: One row per name under which a KG entity is matched.
stage: kg
key: [alias, entity_id]
columns:
  alias: {type: string, description: The name.}
  entity_id: {type: long, description: The entity., references: kg_entities.entity_id}
