description: One row if a distilled tagger was tried on the chunk's untagged lines. None if they were few.
stage: tags
engine: python
inputs: [sentences]
rows: {at_most: 1}
columns:
  number: {type: int, nullable: true, description: The student that tags them. Null if the teacher takes over.}
  agreement: {type: double, description: Its F1 against the teacher on lines that it never saw., at_least: 0, at_most: 1}
  is_trained_here: {type: boolean, description: Whether it was trained or retrained for this chunk.}
