description: One row per unordered pair of entities that share a sentence, neither of them ambiguous.
stage: graph
key: [entity_id_a, entity_id_b]
columns:
  entity_id_a: {type: long, description: The lower id., references: entities.entity_id}
  entity_id_b: {type: long, description: The higher id., references: entities.entity_id}
  kind:
    type: string
    description: "`known` if the KG has the edge, `emerging` if an entity is new, else `missing`."
    one_of: [known, emerging, missing]
  n_sentences: {type: long, description: Distinct sentences that name both., at_least: 1}
  days: {type: array<date>, description: The days of those sentences.}
  evidence_ids: {type: array<long>, description: The ids of the best ranked of them.}
