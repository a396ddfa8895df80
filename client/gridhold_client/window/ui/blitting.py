"""For pictures that are made once and drawn in every frame."""

import pygame
from pygame import Surface


def quick_to_blit(picture: Surface) -> Surface:
    """Run-length encoded, so that its clear pixels are skipped and its solid ones copied without blending."""
    picture.set_alpha(255, pygame.RLEACCEL)
    return picture
