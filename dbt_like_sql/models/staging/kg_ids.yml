description: One row per id in the KG files, with its entity after redirects. Joining on it moves a tenth of the bytes that IRIs would.
stage: kg
key: [iri_hash]
rows: {same_as: kg_resources}
columns:
  iri_hash: {type: long, description: A hash of the id.}
  entity_id: {type: long, description: The entity., references: kg_resources.entity_id}
