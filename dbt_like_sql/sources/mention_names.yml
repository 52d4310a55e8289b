description: One row per mention that is not blocked, with its normalised name and any other name that its article gives it.
stage: graph
engine: spark
inputs: [mentions]
key: [sentence_id, start]
rows: {at_most_those_of: mentions}
columns:
  sentence_id: {type: long, description: The sentence.}
  article_key: {type: long, description: The article.}
  start: {type: int, description: The offset of the first character.}
  end: {type: int, description: The offset after the last character.}
  name: {type: string, description: The name as written.}
  type: {type: string, description: "The tagger's type, or ORG after a company suffix.", one_of: [PER, ORG, LOC]}
  is_surname: {type: boolean, description: Whether it is a person named by one word.}
  name_hash: {type: long, description: A hash of the normalised name.}
  core_hash: {type: long, description: The same without a suffix or a possessive.}
  name_id: {type: long, description: A hash of those two and the type.}
  other_name_id: {type: long, nullable: true, description: Another name for the same entity in the article.}
  role:
    type: string
    nullable: true
    description: What this name is to that one.
    one_of: [surname, abbreviation, expansion, part]
