description: One row if the KG embedding was trained or refreshed in this chunk. Later chunks use the newest.
stage: learning
engine: python
inputs: [kg_facts, touched_kg_edges, bags]
rows: {at_most: 1}
columns:
  n_facts: {type: long, description: The facts that it learnt from., at_least: 1}
  n_entities: {type: long, description: Their entities., at_least: 2}
  model: {type: binary, description: The file that `heer kge predict` reads. Its entities are `entity_id`s.}
