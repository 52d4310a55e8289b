description: One row per name that comes from outside the KG, of a country or state or from the user's alias file.
stage: kg
engine: python
# It is kept with a KG version, so the KG has to land first.
inputs: [kg_triples]
key: [owner, alias, way]
columns:
  owner: {type: string, description: "The place's ISO code, or the id or name that the user wrote."}
  alias: {type: string, description: The normalised name.}
  way: {type: string, description: "`code` is a state's code, such as NSW.", one_of: [place, code, user]}
