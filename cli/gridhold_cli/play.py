"""`gridhold play`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from gridhold_cli.options import Invite, Jitter, Lag
from gridhold_shared.errors import GridholdError
from gridhold_shared.text import clean_name
from gridhold_shared.translation import tidy_tag

LOCAL_NAME = "Hero"


def play(
    target: Annotated[
        str, typer.Argument(metavar="[WORLD, MAP or URL]", help="By default the starter world.", show_default=False)
    ] = "",
    name: Annotated[str, typer.Option(help="Your character. With a URL, joins at once as that guest.")] = "",
    invite: Invite = "",
    browser: Annotated[bool, typer.Option("--browser", help="Play in your web browser, not in the window.")] = False,
    language: Annotated[str, typer.Option(help="Such as ko. By default the last one chosen, or the system's.")] = "",
    record: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Record the game here, for gridhold replay.")
    ] = None,
    lag: Lag = 0,
    jitter: Jitter = 0,
) -> None:
    """Open the game's window. Without a URL it starts a server of its own, which reloads the world as you edit it."""
    from gridhold_cli.browser import open_local_game, open_served_game
    from gridhold_cli.local_game import local_game
    from gridhold_client.address import Address
    from gridhold_client.client import checked
    from gridhold_client.window import require_display, run_window
    from gridhold_shared.requests import Hello

    try:
        name = name and clean_name(name)
    except ValueError as error:
        raise GridholdError(f"--name cannot be used. {error}") from None
    if browser and (lag or jitter):
        raise GridholdError("--lag and --jitter are the window's. Leave them out, or leave out --browser.")
    if browser and language:
        raise GridholdError("--language is the window's. The page takes the browser's, and has a menu to change it.")
    if language and not (language := tidy_tag(language)):
        raise GridholdError("--language takes a language's tag, such as en, ko or pt-BR.")
    if _is_url(target):
        if record:
            raise GridholdError("Only a server can record. Leave out --record, or give it to 'gridhold serve'.")
        address = Address.parse(target)
        invite = invite or address.invite
        if browser:
            open_served_game(target, name, invite)
            return
        require_display()
        hello = checked(Hello, name=name, invite=invite) if name else None
        run_window(target, hello=hello, name=name, invite=invite, lag_ms=lag, jitter_ms=jitter, language=language)
        return
    if browser:
        open_local_game(Path(target) if target else None, record, name or LOCAL_NAME)
        return
    require_display()
    with local_game(Path(target) if target else None, record) as game:
        hello = Hello(mode="local", name=name or LOCAL_NAME, token=game.key)
        run_window(game.url, hello=hello, lag_ms=lag, jitter_ms=jitter, language=language)


def _is_url(target: str) -> bool:
    """Other host names need their port, or a misspelt folder would be looked for on the network."""
    is_address = re.fullmatch(r"[^/\\]+:\d+|localhost|\d+(\.\d+){3}", target, re.IGNORECASE)
    return "://" in target or (bool(is_address) and not Path(target).exists())
