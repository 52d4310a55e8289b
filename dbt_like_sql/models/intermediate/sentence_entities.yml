description: One row per sentence, with its entities in order. The counting kernels read it.
stage: graph
key: [sentence_id]
rows: {same_as: sentences}
columns:
  sentence_id: {type: long, description: The sentence.}
  text: {type: string, description: Its text.}
  entities: {type: array<span>, nullable: true, description: "Each mention's start, end and entity_id."}
