"""A world's art/ folder: pictures, and the files that say how to cut them."""

from gridhold_server.content.art.library import Art

__all__ = ["Art"]
