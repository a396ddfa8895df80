"""World folders and map files, read into validated, immutable definitions."""
