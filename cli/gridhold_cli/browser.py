"""`gridhold play --browser`."""

import time
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote, urlencode

import psutil

from gridhold_cli.local_game import local_game
from gridhold_client.address import Address
from gridhold_server.host.sessions.local_keys import new_pass
from gridhold_shared.errors import GridholdError


def open_served_game(url: str, name: str, invite: str) -> None:
    if name:
        raise GridholdError("With a URL and --browser, the page asks for your name. Leave out --name.")
    address = Address.parse(url)
    if address.fingerprint and not url.strip().lower().startswith("https://"):
        print("A browser cannot check the fingerprint, so it joins without encryption, as a guest.")
        address = replace(address, secure=False)
    _open(address, invite=invite)


def open_local_game(world: Path | None, record: Path | None, name: str) -> None:
    """It runs until Ctrl-C, as a tab that was closed cannot be told from one that is loading again."""
    with local_game(world, record) as game, suppress(KeyboardInterrupt, psutil.NoSuchProcess):
        server = psutil.Process(game.pid)
        _open(Address.parse(game.url), key=new_pass(game.key), name=name)
        print("Press Ctrl-C to end the game.")
        while server.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.2)


def _open(address: Address, **fields: str) -> None:
    scheme = "https" if address.secure else "http"
    fragment = urlencode({name: value for name, value in fields.items() if value}, quote_via=quote)
    link = f"{scheme}://{address.place}{address.path}{fragment and '#'}{fragment}"
    print(f"If no browser opens, open {link}")
    webbrowser.open(link)
