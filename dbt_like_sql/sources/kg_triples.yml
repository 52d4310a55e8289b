description: One row per statement read from the KG files.
stage: kg
engine: python
rows: {at_least: 1}
columns:
  head: {type: string, description: "The subject's IRI, or its bare name."}
  relation: {type: string, description: The predicate.}
  tail: {type: string, description: "The object's IRI or bare name, or the text of a label."}
  kind:
    type: string
    description: What the statement is used for.
    one_of: [edge, label, redirect, type, disambiguation]
  head_name: {type: string, description: The name spelt by the subject's id.}
  tail_name: {type: string, description: "The name spelt by the object's id, or the text of a label."}
