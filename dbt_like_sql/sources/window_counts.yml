description: Partial counts of nodes that share a window, one row per pair and batch of sentences.
stage: graph
engine: spark
inputs: [sentence_entities, words]
columns:
  node_id_a: {type: long, description: "The lower id. Entities have odd ids, words even ones."}
  node_id_b: {type: long, description: The higher id.}
  weight: {type: long, description: Co-occurrences in the batch., at_least: 1}
