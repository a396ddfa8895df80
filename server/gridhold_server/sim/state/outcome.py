"""Everything that one tick of a zone gives to the world outside."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

from gridhold_server.model.inputs import Input
from gridhold_server.model.ledger import Change, Character, Fare
from gridhold_server.sim.state.bodies import Chunk
from gridhold_server.sim.state.objects import Arrival
from gridhold_shared.messages import Belongings, Notice, Sound
from gridhold_shared.panels import Panel

Tone = Literal["info", "reward", "error", "announcement"]
PrivateMessage = Belongings | Panel | Notice | Sound


class Fault(NamedTuple):
    culprit: str  # such as "brain 'coward'"
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.culprit}: {self.message}"

    def brief(self) -> str:
        return str(self._replace(file=Path(self.file).name))


class Crossing(NamedTuple):
    """A player wants to go to another zone. The host answers with a Leave, if that zone can take them."""

    character: int
    zone: str
    start: str
    fare: Fare | None = None  # of a script's journey, which waits a while for the zone to open


class Ranking(NamedTuple):
    variable: str
    most: int


class Claim(NamedTuple):
    name: str
    character: int


@dataclass(slots=True)
class Outcome:
    events: dict[Chunk, list[Any]] = field(default_factory=dict)
    arrivals: list[Arrival] = field(default_factory=list)
    private_events: dict[int, list[Any]] = field(default_factory=dict)  # by character
    messages: list[tuple[int, PrivateMessage]] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    waiting: set[int] = field(default_factory=set)  # characters whose messages wait until all so far is committed
    after_commit: list[Input] = field(default_factory=list)  # what the zone is to be given once they are
    crossings: list[Crossing] = field(default_factory=list)
    questions: list[tuple[int, Ranking | Claim]] = field(default_factory=list)  # each to get a Reply of its number
    announcements: list[str] = field(default_factory=list)  # for the whole game
    departures: list[Character] = field(default_factory=list)
    turned_away: list[int] = field(default_factory=list)  # characters for whom there was no free cell
    swept: list[int] = field(default_factory=list)  # characters who have more lost property
    faults: list[Fault] = field(default_factory=list)
    has_bubbles: bool = False  # among the events is a Text, which viewers may read differently
    checkpointed: bool = False
    checkpoint_offered: bool = False  # it is taken if no script is left running
    hung: bool = False  # the watchdog broke into this tick, so it cannot be repeated from its inputs

    def tell(self, character: int, *event: Any) -> None:
        self.private_events.setdefault(character, []).extend(event)

    def notify(self, character: int, text: str, tone: Tone = "info") -> None:
        self.messages.append((character, Notice(tone=tone, text=text)))


@dataclass(slots=True)
class Counters:
    """Totals since the zone was built, for benchmarks and metrics."""

    player_steps: int = 0
    monster_steps: int = 0
    monster_attacks: int = 0
    kills: int = 0
