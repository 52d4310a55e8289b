"""How many lines the teacher labels. Apart from the code that spends them, which imports torch."""

# For a first student, and for retraining one.
SAMPLE_LINES, RETRAINING_LINES = 20_000, 8_000
# Of the lines that a student tags.
TEACHER_SHARE = 0.001
