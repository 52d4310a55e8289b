"""One HTML page, which works offline, to read and review the relations in."""
