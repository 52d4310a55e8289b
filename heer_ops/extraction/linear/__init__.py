"""Linear models on features of the words, their parts of speech and the parse."""
