description: One row per context word of the chunk.
stage: graph
key: [word_id]
rows: {at_most_those_of: word_counts}
columns:
  word_id: {type: long, description: An even hash of the word.}
  word: {type: string, description: The word in lower case.}
  n_uses: {type: long, description: Uses in the chunk., at_least: 1}
  is_rare: {type: boolean, description: Whether the word is left out of the graph.}
