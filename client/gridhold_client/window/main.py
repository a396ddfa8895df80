"""Runs the window until it is closed."""

import asyncio
import time
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import Final

import pygame
from pygame import Window

from gridhold_client.address import Address
from gridhold_client.client import Client
from gridhold_client.cover import Cover, fetch_cover
from gridhold_client.window.app import App
from gridhold_client.window.display import frames, open_window
from gridhold_client.window.language_switch import usual_language
from gridhold_shared.requests import Hello
from gridhold_shared.text import printable

COVER_RETRIES_S: Final = (1, 2, 4, 8, 16, 32, 0)


def run_window(
    url: str,
    *,
    hello: Hello | None,
    name: str = "",
    invite: str = "",
    lag_ms: float = 0,
    jitter_ms: float = 0,
    language: str = "",
) -> None:
    """Joins with `hello`. Without one it shows the login screen, with `name` and `invite` filled in."""
    address = Address.parse(url)
    window = open_window()
    try:
        app = App(
            partial(Client, address, lag_ms=lag_ms, jitter_ms=jitter_ms),
            address,
            name,
            invite,
            language=language or usual_language(),
        )
        asyncio.run(_run(window, app, hello, _fetch_cover_soon(address, app.language.wanted)))
    finally:
        window.destroy()
        pygame.display.quit()


def _fetch_cover_soon(address: Address, language: str) -> SimpleQueue[Cover]:
    """In a thread that does not keep the program from ending. The server may not have started yet."""

    def fetch() -> None:
        for wait_s in COVER_RETRIES_S:
            if cover := fetch_cover(address, language):
                covers.put(cover)
                return
            time.sleep(wait_s)

    covers = SimpleQueue[Cover]()
    Thread(target=fetch, daemon=True).start()
    return covers


async def _run(window: Window, app: App, hello: Hello | None, covers: SimpleQueue[Cover]) -> None:
    if hello:
        app.join(hello)
    fullscreen, title = False, ""
    try:
        async for fps in frames():
            for event in pygame.event.get():
                if event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_F11:
                    fullscreen = not fullscreen
                    window.set_fullscreen(desktop=True) if fullscreen else window.set_windowed()
                else:
                    app.handle(event)
            if not app.running:
                return
            if not covers.empty():
                app.title_screen.show(covers.get())
                if icon := app.title_screen.icon:
                    window.set_icon(icon)
            if title != app.title:
                title = app.title
                window.title = printable(title)
            app.draw(window.get_surface(), fps)
            window.flip()
    finally:
        await app.close()
