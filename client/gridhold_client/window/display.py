"""The operating system's window, and the loop that draws a frame in it sixty times a second."""

import asyncio
import io
import os
import time
from collections.abc import AsyncIterator
from importlib.resources import files
from typing import Final

import pygame
import pygame.pkgdata
from pygame import Surface, Window

from gridhold_client.window.ui import font
from gridhold_client.window.ui.palette import GOLD, PANEL
from gridhold_shared.errors import GridholdError

FRAME_S: Final = 1 / 60
MIN_REST_S: Final = 0.002  # the connection is served between frames, however slow they are
SIZES: Final = ((1920, 1080), (1280, 720), (960, 600))
SDL_HINTS: Final = {
    "SDL_IME_SHOW_UI": "1",  # the input method's own list of candidates
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",  # or Windows blurs the pixels as it scales them
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",
    "SDL_VIDEO_X11_WMCLASS": "gridhold",
}


def _read_resource(identifier: str, pkgname: str = "pygame") -> io.BytesIO:
    return io.BytesIO((files("pygame") / identifier).read_bytes())


# pygame would open its own icon and font by their paths in UTF-8, which fails in a Hangul folder under CP949.
pygame.pkgdata.getResource = _read_resource


def require_display() -> None:
    """SDL falls back to a driver that shows nothing, which is refused unless it was asked for."""
    for hint, value in SDL_HINTS.items():
        os.environ.setdefault(hint, value)
    try:
        pygame.display.init()
        driver = pygame.display.get_driver()
    except pygame.error:
        driver = None
    if driver is None or (driver in ("offscreen", "dummy") and driver != os.environ.get("SDL_VIDEODRIVER")):
        pygame.display.quit()
        raise GridholdError(
            "There is no display to open a window on. To run the game here without one, use `gridhold serve`, "
            "and join it from a desktop with `gridhold play URL`."
        )


def open_window() -> Window:
    require_display()
    if pygame.display.get_driver() == "x11":  # SDL would pass each frame through OpenGL, which crawls without a GPU
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    width, height = pygame.display.get_desktop_sizes()[0]
    least = min(SIZES[-1][0], width), min(SIZES[-1][1], height)
    size = next((size for size in SIZES if size[0] <= width - 40 and size[1] <= height - 40), least)
    window = Window("Gridhold", size, resizable=True)
    window.minimum_size = 640, 360
    icon = Surface((44, 44))
    icon.fill(PANEL)
    icon.blit(font.render("G", GOLD, 4, True), (8, 4))
    window.set_icon(icon)
    return window


async def frames() -> AsyncIterator[float]:
    """Yields when each frame is due, with the frames per second of the last half second."""
    due = counted_from = time.perf_counter()
    count, fps = 0, 1 / FRAME_S
    while True:
        yield fps
        now, count = time.perf_counter(), count + 1
        if now - counted_from >= 0.5:
            fps, count, counted_from = count / (now - counted_from), 0, now
        due = max(due + FRAME_S, now + MIN_REST_S)
        await asyncio.sleep(due - now)
