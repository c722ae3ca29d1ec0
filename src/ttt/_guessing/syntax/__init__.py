"""One simple syntax tree for both languages, so that a file's own calls are read only one way."""
