description: One row per pair of entities and distinct sentence that names both, neither of them ambiguous.
stage: graph
key: [entity_id_a, entity_id_b, rank]
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
  rank: {type: int, description: 1 for the sentence most likely to state a relation of the pair., at_least: 1}
  sentence_id: {type: long, description: The sentence., references: sentences.sentence_id}
  days: {type: array<date>, description: The days on which it appeared.}
  has_new_entity: {type: boolean, description: Whether the KG lacks one of the two.}
  is_a_first: {type: boolean, description: Whether `entity_id_a` is the first of the two in the sentence.}
  first_type: {type: string, description: The first entity's type., one_of: [PER, ORG, LOC]}
  second_type: {type: string, description: The second's., one_of: [PER, ORG, LOC]}
  n_names_between: {type: int, description: Names between the two., at_least: 0}
  distance: {type: int, description: Characters between the two., at_least: 0}
  before: {type: string, description: "The sentence in five parts, of which the three beside the names are cut to 200 characters."}
  first_name: {type: string, description: The first name as written.}
  gap: {type: string, description: The text between the names.}
  second_name: {type: string, description: The second name as written.}
  after: {type: string, description: The text after it.}
