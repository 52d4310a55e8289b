description: One row per entity of the KG.
stage: kg
key: [entity_id]
rows: {at_least: 1, at_most_those_of: kg_resources}
columns:
  entity_id: {type: long, description: An odd hash.}
  iri: {type: string, description: The KG's own id.}
  name: {type: string, description: Its name.}
  type:
    type: string
    nullable: true
    description: What most of its classes and predicates make it. OTHER is a film, a song, a species and the like.
    one_of: [PER, ORG, LOC, OTHER]
  n_edges: {type: long, description: Its neighbours., at_least: 0}
