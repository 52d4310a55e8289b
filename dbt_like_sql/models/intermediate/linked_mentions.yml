description: One row per mention, with the entity that it names.
stage: graph
key: [sentence_id, start]
rows: {same_as: mention_names}
columns:
  sentence_id: {type: long, description: The sentence., references: sentences.sentence_id}
  start: {type: int, description: The offset of the first character., at_least: 0}
  end: {type: int, description: The offset after the last character., at_least: 1}
  name_id: {type: long, description: The name that it stands for., references: names.name_id}
  state: {type: string, description: Whether the KG holds the entity., one_of: [known, new, ambiguous]}
  entity_id: {type: long, description: "The KG's entity, or an odd hash of the name."}
