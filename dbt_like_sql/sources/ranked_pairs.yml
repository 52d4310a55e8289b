description: One row per pair that this chunk ranked, leaving out those in the KG or promoted before.
stage: learning
engine: scikitlearn
inputs: [candidate_pairs, entities, training_pairs, features, pair_summaries, pu_model]
key: [entity_id_a, entity_id_b]
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
  kind: {type: string, description: "`emerging` if an entity is new.", one_of: [emerging, missing]}
  n_sentences: {type: long, description: Its sentences in the last chunk that saw it., at_least: 1}
  pu_score:
    type: double
    nullable: true
    description: The paper's g / epsilon, bent so that it stays below 1. Null without a trusted model.
    at_least: 0
    at_most: 1
  has_doubtful_link: {type: boolean, description: "Whether an end may be a namesake of its KG entity, or a misread name."}
  wording: {type: double, nullable: true, description: As in `pair_summaries`.}
