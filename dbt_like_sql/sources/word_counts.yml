description: Partial counts of context words, one row per word and batch of sentences.
stage: graph
engine: spark
inputs: [sentence_entities]
columns:
  word_id: {type: long, description: An even hash of the word.}
  word: {type: string, description: The word in lower case.}
  n_uses: {type: long, description: Uses in the batch., at_least: 1}
