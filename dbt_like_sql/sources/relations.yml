description: One row per pair outside the KG that this chunk scored, its own or carried over.
stage: learning
engine: numpy
inputs: [ranked_pairs, claims, features, plausibilities]
key: [entity_id_a, entity_id_b]
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
  kind: {type: string, description: "`emerging` if an entity is new.", one_of: [emerging, missing]}
  n_sentences: {type: long, description: As in `ranked_pairs`., at_least: 1}
  pu_score: {type: double, nullable: true, description: As in `ranked_pairs`., at_least: 0, at_most: 1}
  entailment: {type: double, nullable: true, description: The verdict on its best claim. Null if none was checked.}
  relation: {type: string, nullable: true, description: The relation that a sentence states. Null if none does.}
  is_a_head: {type: boolean, nullable: true, description: Whether it reads from `entity_id_a` to `entity_id_b`.}
  has_ended: {type: boolean, nullable: true, description: Whether it is stated as a thing of the past.}
  sentence_id: {type: long, nullable: true, description: The sentence that states it.}
  score: {type: double, description: The chance that the two are related., at_least: 0, at_most: 1}
