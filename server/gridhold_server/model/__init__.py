"""What a world and a saved game consist of, and what can be asked of a zone. It is data, with no rules."""
