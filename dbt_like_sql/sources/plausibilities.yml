description: One row per `missing` pair of this chunk that the KG embedding judged.
stage: learning
engine: python
inputs: [kg_model, ranked_pairs, claims]
key: [entity_id_a, entity_id_b]
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
  plausibility: {type: double, description: The sum of the model's chances of each relation either way., at_least: 0}
  relation: {type: string, description: The likeliest of the KG's predicates.}
  is_a_head: {type: boolean, description: Whether it reads from `entity_id_a` to `entity_id_b`.}
  log_odds: {type: double, description: What that adds to the pair's score.}
