description: One row per entity that the chunk's news mentions.
stage: graph
key: [entity_id]
rows: {at_most_those_of: linked_mentions}
columns:
  entity_id: {type: long, description: An odd hash.}
  iri: {type: string, description: "The KG's own id, or one minted from the name."}
  name: {type: string, description: "The KG's name, or the commonest spelling."}
  type: {type: string, description: "The KG's type, or the tagger's commonest.", one_of: [PER, ORG, LOC]}
  state: {type: string, description: Whether the KG holds the entity., one_of: [known, new, ambiguous]}
  is_loose: {type: boolean, description: "Whether only loose names link to it, as `Aeon` to `Aeon (band)`."}
  n_mentions: {type: long, description: Mentions in the chunk., at_least: 1}
