"""Downloads public data from its publishers."""
