description: One row per pair that the PU model trains on, drawn from this chunk and earlier ones.
stage: learning
engine: python
inputs: [candidate_pairs]
key: [entity_id_a, entity_id_b]
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
  label:
    type: string
    description: "`kg`, `promoted` and `accepted` pairs are the positives."
    one_of: [kg, promoted, accepted, rejected, unlabelled]
  keep_rate: {type: double, description: The chance that such a pair had of being drawn., at_least: 0, at_most: 1}
