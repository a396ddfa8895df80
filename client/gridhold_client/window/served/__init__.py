"""Draws whatever panel the server sends, from its parts. A new part is a PartView, and a line in `window.VIEWS`."""
