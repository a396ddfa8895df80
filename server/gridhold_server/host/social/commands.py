"""Chat commands: /help, those that other parts offer, and those of the world's scripts."""

import inspect
import logging
from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import islice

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


class Commands:
    def __init__(self, zones: Zones) -> None:
        self._zones = zones
        self._for_all: dict[str, Handler] = {}
        self._for_admins: dict[str, Handler] = {}
        self._of_features: dict[str, tuple[str, Handler]] = {}
        self._yielding: set[str] = set()
        self.offer({"help": self._help})

    def offer(self, handlers: Mapping[str, Handler], *, to_admins: bool = False, yielding: bool = False) -> None:
        """Those that are `yielding` came after the first release, so a world's own command of that name wins."""
        self._yielding.update(handlers if yielding else ())
        (self._for_admins if to_admins else self._for_all).update(handlers)

    def offer_feature(self, feature: str, handlers: Mapping[str, Handler]) -> None:
        """They are there while that switch of `[features]` is on. A world's own command of the same name wins."""
        self._of_features |= {name: (feature, handler) for name, handler in handlers.items()}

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
            if name in self._for_all:
                self._for_all[name](session, presence, text)
            elif presence.admin and name in self._for_admins and not self._yields(name):
                log.info("Admin %s: /%s %s", presence.account.name, name, text)
                self._for_admins[name](session, presence, text)
            elif ("command", name) in self._zones.world.scripts:
                zone_of(presence).inputs.append(RunCommand(presence.id, name, text))
            elif handler := self._switched_on().get(name.removeprefix("/")):
                handler(session, presence, text)
            elif name in self._for_admins:
                raise GridholdError(Text("/{name} is for admins.", name=name))
            else:
                hint = did_you_mean(name, self._available(presence)) or Text("/help lists them.")
                raise GridholdError(hinted(Text("There is no command /{name}.", name=name[:30]), hint))
        except GridholdError as error:
            session.complain(str(error))

    def _yields(self, name: str) -> bool:
        return name in self._yielding and ("command", name) in self._zones.world.scripts

    def _switched_on(self) -> dict[str, Handler]:
        features = self._zones.world.features
        return {name: handler for name, (feature, handler) in self._of_features.items() if getattr(features, feature)}

    def _available(self, presence: Presence) -> dict[str, Callable[..., object]]:
        scripts = self._zones.world.scripts
        scripted = {name: found[0].function for (trigger, name), found in scripts.items() if trigger == "command"}
        return {**self._switched_on(), **scripted, **self._for_all, **(self._for_admins if presence.admin else {})}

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
