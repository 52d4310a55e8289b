description: One row per typed, directed relation between two entities of the KG.
stage: kg
key: [head_id, relation, tail_id]
rows: {at_most_those_of: kg_triples}
columns:
  head_id: {type: long, description: The subject., references: kg_resources.entity_id}
  relation: {type: string, description: "The predicate, as the KG writes it."}
  tail_id: {type: long, description: The object., references: kg_resources.entity_id}
