description: One row per distinct article or headline of the chunk.
stage: news
engine: python
key: [article_key]
columns:
  article_key: {type: long, description: "A hash of the title, the text and the day of publication."}
  article_id: {type: string, description: "The feed's own id, or else the key in hexadecimal."}
  published: {type: timestamp, nullable: true, description: Null for undated news.}
  day:
    type: date
    nullable: true
    description: The day in the project's time zone. Undated news has its day of arrival, or null if it came first.
  title: {type: string, description: "Without wire prefixes. May be empty."}
  text: {type: string, description: "Plain text. May be empty."}
  source: {type: string, description: "The URL or outlet, or else the file."}
