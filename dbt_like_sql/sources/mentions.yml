description: One row per name that the tagger found in a sentence.
stage: tags
engine: spark
inputs: [sentences, student]
key: [sentence_id, start]
columns:
  sentence_id: {type: long, description: The sentence., references: sentences.sentence_id}
  article_key: {type: long, description: Its article.}
  start: {type: int, description: The offset of the first character., at_least: 0}
  end: {type: int, description: The offset after the last character., at_least: 1}
  text: {type: string, description: The name as written.}
  type: {type: string, description: "Person, organisation or location.", one_of: [PER, ORG, LOC]}
  is_possessive: {type: boolean, description: "Whether `'s` follows, which may be part of the name."}
