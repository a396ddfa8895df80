"""Draws a zone's map, under and over its creatures."""

from gridhold_client.window.scenery.check_picture import Mark, save_check_picture
from gridhold_client.window.scenery.painter import MapPainter, load_scenery, render_map

__all__ = ["MapPainter", "Mark", "load_scenery", "render_map", "save_check_picture"]
