"""What the server and its clients must agree on: messages, the grid, movement, sight and paths."""
