"""The font, the colours and the widgets that every screen is made of."""
