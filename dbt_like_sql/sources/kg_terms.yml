description: One row per class or predicate of the KG that tells a person from an organisation or a place.
stage: kg
engine: python
inputs: [kg_triples]
key: [kind, term]
columns:
  kind: {type: string, description: "`type` for a class, `edge` for a predicate.", one_of: [type, edge]}
  term: {type: string, description: Its id.}
  head_type: {type: string, nullable: true, description: What it makes its subject., one_of: [PER, ORG, LOC, OTHER]}
  tail_type: {type: string, nullable: true, description: What it makes its object., one_of: [PER, ORG, LOC, OTHER]}
