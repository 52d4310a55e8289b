description: One row per candidate pair, summing up its sentences and articles. Empty for the paper's detector.
stage: learning
engine: numpy
inputs: [sightings, linked_mentions, sentences]
key: [entity_id_a, entity_id_b]
columns:
  entity_id_a: {type: long, description: The lower id.}
  entity_id_b: {type: long, description: The higher id.}
  n_sentences: {type: long, description: Distinct sentences that name both., at_least: 1}
  articles: {type: array<float>, description: Features of the articles that name both.}
  wording:
    type: double
    nullable: true
    description: The log odds that its likeliest claim holds, by the wording alone. Null if no sentence has a cue.
