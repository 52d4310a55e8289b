description: One row per relation that a sentence may state of a pair, checked in this chunk or waiting for the next.
stage: learning
engine: spark
inputs: [ranked_pairs, sightings]
key: [entity_id_a, entity_id_b, sentence_id, relation, is_a_head]
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
  sentence_id: {type: long, description: "The sentence, in this chunk or an earlier one."}
  relation: {type: string, description: Its name in the schema.}
  is_a_head: {type: boolean, description: Whether it reads from `entity_id_a` to `entity_id_b`.}
  has_ended: {type: boolean, description: "Whether a word nearby, such as `former`, puts it in the past."}
  premise: {type: string, description: The part of the sentence that the model reads.}
  hypothesis: {type: string, description: What that should imply.}
  entailment: {type: double, nullable: true, description: The model's log odds that it does. Null while waiting.}
  wording: {type: double, description: The log odds that the claim holds by its wording alone.}
  kind: {type: string, description: As in `ranked_pairs`., one_of: [emerging, missing]}
  n_sentences: {type: long, description: As in `ranked_pairs`., at_least: 1}
  has_doubtful_link: {type: boolean, description: As in `ranked_pairs`.}
  pu_score: {type: double, nullable: true, description: As in `ranked_pairs`., at_least: 0, at_most: 1}
