"""Methods that see a few labelled pairs of each relation, and find the rest through patterns."""
