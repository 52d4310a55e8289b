description: One row per entity of the KG.
stage: kg
key: [entity_id]
rows: {at_least: 1, at_most_those_of: kg_resources}
columns:
  entity_id: {type: long, description: An odd hash.}
  iri: {type: string, description: The KG's own id.}
  name: {type: string, description: Its name.}
