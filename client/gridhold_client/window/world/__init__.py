"""The picture of the world. It needs a Mirror and a clock but no connection, so it can also show a recording."""
