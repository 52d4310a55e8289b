description: One row per name that the KG gives an entity.
stage: kg
key: [entity_id, name, role]
columns:
  entity_id: {type: long, description: The entity., references: kg_entities.entity_id}
  name: {type: string, description: The name.}
  role:
    type: string
    description: "`other` is a label or a redirect; `meaning` is the name of a disambiguation page that lists it."
    one_of: [main, other, meaning]
  type: {type: string, nullable: true, description: The entity's type.}
  n_edges: {type: long, description: The entity's neighbours.}
