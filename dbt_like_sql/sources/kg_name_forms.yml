description: One row per key derived from a KG name. A key may repeat.
stage: kg
engine: spark
inputs: [kg_names]
columns:
  alias: {type: string, description: The normalised form.}
  entity_id: {type: long, description: The entity.}
  way: {type: string, description: How it was derived., one_of: [name, suffix, qualifier, initials, part]}
  type: {type: string, nullable: true, description: "The entity's type, or the one that a suffix or region implies."}
  n_edges: {type: long, description: The entity's neighbours.}
