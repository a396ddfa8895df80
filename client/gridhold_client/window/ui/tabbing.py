"""Which way Tab moves the focus."""

import pygame


def tab_way() -> int:
    return -1 if pygame.key.get_mods() & pygame.KMOD_SHIFT else 1
