description: One row, holding the positive-unlabelled classifier (HEER, equations 8 to 10). None on a day with no news.
stage: learning
engine: scikitlearn
inputs: [training_pairs, features]
rows: {at_most: 1}
columns:
  n_pairs: {type: long, description: Training pairs., at_least: 0}
  n_positives: {type: long, description: Those in the KG or promoted., at_least: 0}
  label_frequency:
    type: double
    nullable: true
    description: Epsilon, the share of true relations that the KG records. Null with too few positives to fit.
    at_least: 0
    at_most: 1
  is_trusted: {type: boolean, description: Whether epsilon rests on enough held-out pairs to promote anything.}
  classifier: {type: binary, nullable: true, description: The fitted `PUClassifier` in skops format.}
