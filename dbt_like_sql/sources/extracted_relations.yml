description: One row per pair of this chunk whose relation the extractor names, in the KG's own vocabulary.
stage: learning
engine: scikitlearn
inputs: [relations, sightings, extractor]
key: [entity_id_a, entity_id_b]
rows: {at_most_those_of: relations}
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
  relation: {type: string, description: The KG's predicate.}
  is_a_head: {type: boolean, description: Whether it reads from `entity_id_a` to `entity_id_b`.}
  confidence: {type: double, description: The extractor's score., at_least: 0, at_most: 1}
  sentence_id: {type: long, description: The sentence that weighs most.}
  generation: {type: long, description: "1 for the project's first extractor, and so on.", at_least: 1}
  overrules_schema: {type: boolean, description: Whether it names the pair even if a sentence states a relation of the schema.}
