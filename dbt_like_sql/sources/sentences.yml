description: One row per sentence of an article. The title is a sentence.
stage: news
engine: spark
inputs: [articles]
key: [sentence_id]
columns:
  sentence_id: {type: long, description: A hash of the article's key and the position.}
  article_key: {type: long, description: The article., references: articles.article_key}
  position: {type: int, description: The place in the article., at_least: 0}
  day: {type: date, nullable: true, description: The article's day.}
  text: {type: string, description: The sentence.}
  text_id: {type: long, description: "A hash of the text, shared by identical sentences."}
