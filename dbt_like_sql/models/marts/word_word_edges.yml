description: One row per unordered pair of words that share a window (the paper's G_cc).
stage: graph
key: [word_id_a, word_id_b]
columns:
  word_id_a: {type: long, description: The lower id., references: words.word_id}
  word_id_b: {type: long, description: The higher id., references: words.word_id}
  weight: {type: long, description: Co-occurrences., at_least: 1}
