description: One row per pair that the PU model trains on or scores.
stage: learning
engine: numpy
inputs: [candidate_pairs, training_pairs, pair_summaries, embeddings, entities, kg_edges, kg_entities]
key: [entity_id_a, entity_id_b]
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
  features: {type: array<float>, description: What the model sees of the pair.}
