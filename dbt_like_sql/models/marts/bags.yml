description: One row per pair of known entities and each of its best sentences, with the KG's facts on the pair as labels.
stage: graph
key: [entity_id_a, entity_id_b, rank]
rows: {at_most_those_of: sightings}
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
  rank: {type: int, description: "As in `sightings`, like the columns up to `after`.", at_least: 1}
  sentence_id: {type: long, description: The sentence.}
  is_a_first: {type: boolean, description: Whether `entity_id_a` is the first of the two in the sentence.}
  first_type: {type: string, description: The first entity's type., one_of: [PER, ORG, LOC]}
  second_type: {type: string, description: The second's., one_of: [PER, ORG, LOC]}
  before: {type: string, description: The text before the first name.}
  first_name: {type: string, description: The first name as written.}
  gap: {type: string, description: The text between the names.}
  second_name: {type: string, description: The second name as written.}
  after: {type: string, description: The text after it.}
  from_a: {type: array<string>, description: The KG's predicates from `entity_id_a` to `entity_id_b`.}
  from_b: {type: array<string>, description: Those the other way. Both are empty if the KG has none.}
