description: One row per distinct name and type in the chunk, linked as far as it can be without its articles.
stage: graph
key: [name_id]
rows: {at_most_those_of: mention_names}
columns:
  name_id: {type: long, description: The name and type.}
  name: {type: string, description: The commonest spelling.}
  type: {type: string, description: The type., one_of: [PER, ORG, LOC]}
  is_in_kg: {type: boolean, description: Whether a KG entity of a fitting type bears the name.}
  state: {type: string, description: Whether it names one entity of the KG., one_of: [known, new, ambiguous]}
  entity_id: {type: long, description: "The KG's entity, or an odd hash of the normalised name."}
  is_loose: {type: boolean, description: "Whether it was linked by initials, by a part, or without a qualifier."}
  rivals: {type: array<rival>, nullable: true, description: "For an ambiguous name, the entities that it may mean."}
