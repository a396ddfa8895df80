"""Chat commands: /help, those that other parts offer, and those of the world's scripts."""

import inspect
import logging
from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import islice
from typing import NamedTuple

from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.zones.hosted import HostedZone
from gridhold_server.host.zones.running import Zones
from gridhold_server.model.inputs import RunCommand
from gridhold_shared.errors import GridholdError, did_you_mean
from gridhold_shared.language import Text, joined, reshaped
from gridhold_shared.text import printable

log = logging.getLogger("gridhold")

MAX_NAMES_LISTED = 30

# The first line of its docstring is its help. It refuses by raising GridholdError.
Handler = Callable[[Session, Presence, str], None]

# The first release's. Any that came later gives way to a world's own of its name, which may be the older.
_BEFORE_A_WORLDS_OWN = frozenset({"help", "who", "announce", "kick", "mute", "unmute", "teleport", "spawn", "reload"})


class _Offered(NamedTuple):
    handler: Handler
    to_admins: bool
    feature: str


class Commands:
    def __init__(self, zones: Zones) -> None:
        self._zones = zones
        self._offered: dict[str, _Offered] = {}
        self.offer({"help": self._help})

    def offer(self, handlers: Mapping[str, Handler], *, to_admins: bool = False, feature: str = "") -> None:
        """Those of a feature are there while that switch of `[features]` is on."""
        self._offered |= {name: _Offered(handler, to_admins, feature) for name, handler in handlers.items()}

    def typed(self, name: str) -> str:
        """How a line begins that reaches a feature's command. A second slash gets past a world's own."""
        return f"//{name} " if ("command", name) in self._zones.world.scripts else f"/{name} "

    def run_own(self, presence: Presence, name: str, text: str) -> None:
        """A feature's command, for a button."""
        if presence.session:
            self.run(presence.session, presence, f"/{name} {text}")

    def run(self, session: Session, presence: Presence, line: str) -> None:
        name, _, text = printable(line).partition(" ")
        name, text = name.lower(), text.strip()
        try:
            if self._is_the_worlds(presence, name):
                zone_of(presence).inputs.append(RunCommand(presence.id, name, text))
            elif offered := self._open_to(presence, name.removeprefix("/")):
                if offered.to_admins:
                    log.info("Admin %s: /%s %s", presence.account.name, name, text)
                offered.handler(session, presence, text)
            elif name in self._offered and self._offered[name].to_admins:
                raise GridholdError(Text("/{name} is for admins.", name=name))
            else:
                hint = did_you_mean(name, self._available(presence)) or Text("/help lists them.")
                raise GridholdError(hinted(Text("There is no command /{name}.", name=name[:30]), hint))
        except GridholdError as error:
            session.complain(str(error))

    def _is_the_worlds(self, presence: Presence, name: str) -> bool:
        is_taken = name in _BEFORE_A_WORLDS_OWN and self._open_to(presence, name)
        return ("command", name) in self._zones.world.scripts and not is_taken

    def _open_to(self, presence: Presence, name: str) -> _Offered | None:
        offered = self._offered.get(name)
        if offered is None or (offered.to_admins and not presence.admin):
            return None
        return offered if not offered.feature or getattr(self._zones.world.features, offered.feature) else None

    def _available(self, presence: Presence) -> dict[str, Callable[..., object]]:
        own = {name: it.handler for name, it in self._offered.items() if self._open_to(presence, name)}
        return own | {
            name: found[0].function
            for (trigger, name), found in self._zones.world.scripts.items()
            if trigger == "command" and self._is_the_worlds(presence, name)
        }

    def _help(self, session: Session, presence: Presence, text: str) -> None:
        """Lists the commands."""
        for name, function in sorted(self._available(presence).items()):
            summary = (inspect.getdoc(function) or "").partition("\n")[0]
            session.inform(reshaped(Text(summary), partial(_help_line, name)))


def _help_line(name: str, summary: str) -> str:
    arguments, _, purpose = summary.rpartition(": ")
    return " - ".join(filter(None, (f"/{name} {arguments}".strip(), purpose[:1].upper() + purpose[1:])))


def hinted(sentence: str, hint: str) -> Text:
    return joined([sentence, reshaped(hint, str.strip)])


def zone_of(presence: Presence) -> HostedZone:
    if presence.zone is None:
        raise GridholdError(Text("You are between zones. Try again in a moment."))
    return presence.zone


def listed(names: Collection[str]) -> str:
    return ", ".join(islice(names, MAX_NAMES_LISTED)) + (", ..." if len(names) > MAX_NAMES_LISTED else "")
