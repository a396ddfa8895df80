"""Draws the starter world's sprites and tiles and synthesises the client's sounds. Run `python -m art`."""
