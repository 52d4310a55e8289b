description: One row per id in the KG files. Ids from different publishers that bear one name are one entity.
stage: kg
key: [iri]
rows: {at_least: 1}
columns:
  iri: {type: string, description: "The IRI, or a bare name."}
  name: {type: string, description: "The label, or else the name that the id spells."}
  entity_id: {type: long, description: "The entity, before redirects are followed."}
