description: One row per normalised name and KG entity that it may stand for.
stage: kg
key: [alias_hash, entity_id]
columns:
  alias: {type: string, description: The normalised name.}
  alias_hash: {type: long, description: Its hash.}
  minted_id: {type: long, description: The id that the name got while no KG held it.}
  entity_id: {type: long, description: The entity., references: kg_entities.entity_id}
  way:
    type: string
    description: How the name comes from the entity.
    one_of: [user, place, name, suffix, code, qualifier, initials, part]
  type: {type: string, nullable: true, description: The entity's type., one_of: [PER, ORG, LOC, OTHER]}
  points: {type: double, description: "How likely the name is to mean it, from the way and its number of edges."}
