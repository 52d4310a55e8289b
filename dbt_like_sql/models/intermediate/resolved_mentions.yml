description: One row per mention, with short forms and abbreviations resolved to the full name in their article.
stage: graph
key: [sentence_id, start]
rows: {same_as: mention_names}
columns:
  sentence_id: {type: long, description: The sentence.}
  article_key: {type: long, description: The article.}
  start: {type: int, description: The offset of the first character.}
  end: {type: int, description: The offset after the last character.}
  name_id: {type: long, description: The name that it stands for., references: names.name_id}
  state: {type: string, description: That name's state., one_of: [known, new, ambiguous]}
  entity_id: {type: long, description: That name's entity.}
