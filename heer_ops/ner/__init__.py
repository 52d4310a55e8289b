"""Find the names of people, organisations and places in text."""
