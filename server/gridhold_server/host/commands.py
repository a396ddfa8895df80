"""Chat commands: the admins', /help and /who, and those of the world's scripts."""

from __future__ import annotations

import inspect
import logging
from collections.abc import Callable, Collection
from itertools import islice
from typing import TYPE_CHECKING

from gridhold_server.host.bulletins import Fields
from gridhold_server.model.inputs import RunCommand, Summon, Teleport
from gridhold_server.sim.state.outcome import Crossing
from gridhold_shared.errors import GridholdError, did_you_mean
from gridhold_shared.text import printable

if TYPE_CHECKING:
    from gridhold_server.host.avatars import Avatar
    from gridhold_server.host.session import Session
    from gridhold_server.host.zones import HostedZone

log = logging.getLogger("gridhold")

MAX_SPAWNED = 50
MAX_NAMES_LISTED = 30


def run(session: Session, avatar: Avatar, line: str) -> None:
    name, _, text = printable(line).partition(" ")
    name, text = name.lower(), text.strip()
    try:
        if name in _FOR_ALL or (avatar.admin and name in _FOR_ADMINS):
            if name in _FOR_ADMINS:
                log.info("Admin %s: /%s %s", avatar.account.name, name, text)
            (_FOR_ALL | _FOR_ADMINS)[name](session, avatar, text)
        elif ("command", name) in session.game.world.scripts:
            _zone_of(avatar).inputs.append(RunCommand(avatar.id, name, text))
        elif name in _FOR_ADMINS:
            raise GridholdError(f"/{name} is for admins.")
        else:
            hint = did_you_mean(name, _available(session, avatar)) or " /help lists them."
            raise GridholdError(f"There is no command /{name[:30]}.{hint}")
    except GridholdError as error:
        session.complain(str(error))


def _zone_of(avatar: Avatar) -> HostedZone:
    if avatar.zone is None:
        raise GridholdError("You are between zones. Try again in a moment.")
    return avatar.zone


def _available(session: Session, avatar: Avatar) -> dict[str, Callable[..., object]]:
    scripts = session.game.world.scripts
    scripted = {name: found[0].function for (trigger, name), found in scripts.items() if trigger == "command"}
    return {**scripted, **_FOR_ALL, **(_FOR_ADMINS if avatar.admin else {})}


def _help(session: Session, avatar: Avatar, text: str) -> None:
    """Lists the commands."""
    for name, function in sorted(_available(session, avatar).items()):
        summary = (inspect.getdoc(function) or "").partition("\n")[0]
        arguments, _, purpose = summary.rpartition(": ")
        session.inform(" - ".join(filter(None, (f"/{name} {arguments}".strip(), purpose[:1].upper() + purpose[1:]))))


def _who(session: Session, avatar: Avatar, text: str) -> None:
    """Lists the players on this server."""
    names = sorted(other.account.name for other, _ in session.game.avatars.online())
    session.inform(f"{len(names)} online: {_listed(names)}")


def _listed(names: Collection[str]) -> str:
    return ", ".join(islice(names, MAX_NAMES_LISTED)) + (", ..." if len(names) > MAX_NAMES_LISTED else "")


def _teleport(session: Session, avatar: Avatar, text: str) -> None:
    """X Y, or ZONE [START]: takes you there."""
    zones, here = session.game.world.zones, _zone_of(avatar)
    match text.lower().split():
        case [x, y] if x.isdecimal() and y.isdecimal():
            if here.zone.grid.is_blocked(int(x), int(y)):
                raise GridholdError(f"The cell {x[:8]}, {y[:8]} is not floor.")
            here.inputs.append(Teleport(avatar.id, int(x), int(y)))
        case [zone, *rest] if zone in zones:
            start, starts = " ".join(rest) or "start", zones[zone].starts
            if start not in starts:
                hint = did_you_mean(start, starts) or f" Its starts: {_listed(starts)}."
                raise GridholdError(f"The zone {zone} has no start '{start[:30]}'.{hint}")
            if zone == here.name:
                here.inputs.append(Teleport(avatar.id, *zones[zone].start_cell(start)))
            else:
                session.game.avatars.cross(Crossing(avatar.id, zone, start))
        case _:
            raise GridholdError(f"Write /teleport X Y, or /teleport ZONE with one of: {_listed(zones)}.")


def _spawn(session: Session, avatar: Avatar, text: str) -> None:
    """KIND [COUNT]: monsters beside you."""
    kind, _, count = text.lower().partition(" ")
    kinds = session.game.world.monsters
    if kind not in kinds:
        raise GridholdError(f"Write /spawn KIND.{did_you_mean(kind, kinds) or ' The kinds: ' + _listed(kinds)}")
    count = count.strip()
    if count and not (count.isdecimal() and 1 <= int(count) <= MAX_SPAWNED):
        raise GridholdError(f"The count is 1 to {MAX_SPAWNED}.")
    _zone_of(avatar).inputs.append(Summon(avatar.id, kind, int(count or 1)))


def _kick(session: Session, avatar: Avatar, text: str) -> None:
    """NAME [REASON]: disconnects a player."""
    name, _, reason = text.partition(" ")
    if not name:
        raise GridholdError("Write /kick NAME.")

    def replied(reply: Fields | None) -> None:
        session.inform(f"Kicked {reply['name']}." if reply else f"{name} is not online.")

    session.game.bulletins.ask("kick", {"name": name, "reason": reason}, replied)


def _mute(session: Session, avatar: Avatar, text: str) -> None:
    """NAME: stops a player's chat, until /unmute."""
    _set_muted(session, text, muted=True)


def _unmute(session: Session, avatar: Avatar, text: str) -> None:
    """NAME: lets a player chat again."""
    _set_muted(session, text, muted=False)


def _set_muted(session: Session, name: str, *, muted: bool) -> None:
    accounts = session.game.store.accounts
    if not name:
        raise GridholdError(f"Write /{'mute' if muted else 'unmute'} NAME.")

    def job() -> str:
        account = accounts.find(name)
        if account is None:
            return f"There is no player named {name}."
        accounts.set_muted(account.id, muted)
        return f"{account.name} is {'muted' if muted else 'no longer muted'}."

    session.game.ask_store(job, session.inform, lambda _: session.complain("That could not be saved. Try again."))


def _announce(session: Session, avatar: Avatar, text: str) -> None:
    """TEXT: shows it to every player."""
    if not text:
        raise GridholdError("Write /announce TEXT.")
    session.game.bulletins.tell_all("announce", {"text": text})


def _reload(session: Session, avatar: Avatar, text: str) -> None:
    """Reads the world's files again."""
    if text:
        raise GridholdError("Write /reload alone: it reads the whole world.")
    session.game.reload_wanted()


Handler = Callable[["Session", "Avatar", str], None]
_FOR_ALL: dict[str, Handler] = {"help": _help, "who": _who}
_FOR_ADMINS: dict[str, Handler] = {
    "teleport": _teleport,
    "spawn": _spawn,
    "kick": _kick,
    "mute": _mute,
    "unmute": _unmute,
    "announce": _announce,
    "reload": _reload,
}
