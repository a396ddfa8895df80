"""How a zone's state changes. Each module calls only those below it in pyproject.toml, and upwards only hooks."""
