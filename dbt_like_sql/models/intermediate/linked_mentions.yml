description: One row per mention, with the entity that it names.
stage: graph
key: [sentence_id, start]
rows: {at_most_those_of: mentions}
columns:
  sentence_id: {type: long, description: The sentence., references: sentences.sentence_id}
  start: {type: int, description: The offset of the first character., at_least: 0}
  end: {type: int, description: The offset after the last character., at_least: 1}
  name: {type: string, description: The name as written.}
  type: {type: string, description: The tagger's type., one_of: [PER, ORG, LOC]}
  state: {type: string, description: Whether the KG holds the entity., one_of: [known, new, ambiguous]}
  entity_id: {type: long, description: "The KG's entity, or an odd hash of the name."}
