description: One row if a relation extractor was trained in this chunk. Later chunks use the newest.
stage: learning
engine: scikitlearn
inputs: [bags]
rows: {at_most: 1}
columns:
  n_related: {type: long, description: The pairs with a KG fact that it could learn from., at_least: 1}
  n_relations: {type: long, description: The KG's predicates that it knows., at_least: 1}
  threshold: {type: double, description: The score from which it names a relation.}
  model: {type: binary, description: The file that `heer extractor predict` reads.}
