description: One row per entity or word whose vector this chunk trained (HEER, Algorithm 1).
stage: learning
engine: numpy
inputs: [entities, entity_entity_edges, entity_word_edges, word_word_edges, touched_kg_edges]
key: [node_id]
columns:
  node_id: {type: long, description: An entity's id (odd) or a word's (even).}
  vector: {type: array<float>, description: The node's embedding.}
  context: {type: array<float>, description: "The node's vector as a neighbour, kept for the next warm start."}
