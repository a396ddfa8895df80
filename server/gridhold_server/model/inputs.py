"""Everything that can happen to a zone from outside. Players are named by character id."""

from typing import Literal, NamedTuple

from gridhold_server.model.ledger import Character, Fare, Holder, Item, Outfit, Variable
from gridhold_shared.requests import AnyIntent, Intent


class Served(Intent):
    """In place of an intent that the host has dealt with, so that it is answered in its turn."""

    type: Literal["served"] = "served"
    applied: bool


ZoneIntent = AnyIntent | Served


class Act(NamedTuple):
    character: int
    intent: ZoneIntent


class Join(NamedTuple):
    character: Character


class Leave(NamedTuple):
    """Logs out, or with a destination leaves for that zone's start of that name."""

    character: int
    zone: str = ""
    start: str = "start"


class Reconnect(NamedTuple):
    """A new connection has the body: what the old one asked for is void."""

    character: int


class Remind(NamedTuple):
    """Their client has been sent its scene again, and needs all that goes with it."""

    character: int


class Rename(NamedTuple):
    character: int
    name: str


class Affiliate(NamedTuple):
    """It follows each Join of one who has either, and each change."""

    character: int
    party: int  # 0 for none
    guild: str


class Say(NamedTuple):
    character: int
    text: str


class RunCommand(NamedTuple):
    character: int
    name: str
    text: str


class Teleport(NamedTuple):
    character: int
    x: int
    y: int


class Summon(NamedTuple):
    character: int
    kind: str
    amount: int


class BeginTrade(NamedTuple):
    """Both have asked for it."""

    character: int
    partner: int


class Refund(NamedTuple):
    character: int
    fare: Fare


class Sweep(NamedTuple):
    """What players have dropped here goes to their lost property."""


class HandBack(NamedTuple):
    """A character's lost property, for as much of it as their bag has room."""

    character: int
    items: tuple[Item, ...]


class ShowLevel(NamedTuple):
    """The experience for that level is in the database, so others may see it."""

    character: int
    level: int


class ShowOutfit(NamedTuple):
    """That outfit is in the database, so others may see it."""

    character: int
    outfit: Outfit


class StorePaused(NamedTuple):
    paused: bool


class SetClock(NamedTuple):
    unix_ms: int  # of this tick


class WorldVariables(NamedTuple):
    """Those that were changed elsewhere."""

    changes: dict[str, Variable | None]


class SetVariable(NamedTuple):
    """An operator's change to one of this zone's, or of a player in it."""

    holder: Holder
    name: str
    value: Variable | None


class Reply(NamedTuple):
    """To the question of that number, which a script put to the store."""

    number: int
    won: bool = False
    ranking: tuple[tuple[str, int], ...] = ()
    refusal: str = ""


class Idle(NamedTuple):
    """Ticks that passed while the zone was empty and not stepped."""

    ticks: int


class Checkpoint(NamedTuple):
    """At the end of this tick, restart every brain and end every script, so that the zone is plain data."""

    unless_scripts_run: bool = False  # which is known only then, as one may begin in this very tick


Input = (
    Act
    | Join
    | Leave
    | Reconnect
    | Remind
    | Rename
    | Affiliate
    | Say
    | RunCommand
    | Teleport
    | Summon
    | BeginTrade
    | Refund
    | Sweep
    | HandBack
    | ShowLevel
    | ShowOutfit
    | StorePaused
    | SetClock
    | WorldVariables
    | SetVariable
    | Reply
    | Idle
    | Checkpoint
)
