"""One invariant per file. Each raises Violation."""

from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Violation, ZoneChecker, events_of
from gridhold_cli.simulation.checkers.blocked import Blocked
from gridhold_cli.simulation.checkers.cells import Cells
from gridhold_cli.simulation.checkers.effects import Effects
from gridhold_cli.simulation.checkers.fixtures import Fixtures
from gridhold_cli.simulation.checkers.groups import Fellows
from gridhold_cli.simulation.checkers.leash import Leash
from gridhold_cli.simulation.checkers.mistakes import Mistakes
from gridhold_cli.simulation.checkers.outfits import Outfits
from gridhold_cli.simulation.checkers.pets import Pets
from gridhold_cli.simulation.checkers.population import Population
from gridhold_cli.simulation.checkers.progress import Progress
from gridhold_cli.simulation.checkers.rewards import Rewards
from gridhold_cli.simulation.checkers.shops import Shops
from gridhold_cli.simulation.checkers.speed import Speed
from gridhold_cli.simulation.checkers.stats import Stats
from gridhold_cli.simulation.checkers.targets import Targets
from gridhold_cli.simulation.checkers.trades import Trades
from gridhold_cli.simulation.checkers.walls import Walls
from gridhold_server.model.inputs import Input
from gridhold_server.model.world import World
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone

__all__ = ["Violation", "ZoneCheckers"]


class ZoneCheckers:
    """An Observer of the game that runs every zone checker after every zone tick."""

    def __init__(self, world: World) -> None:
        """`world` is as its author wrote it."""
        self._world = world
        self._by_zone: dict[ZoneId, list[ZoneChecker]] = {}

    def begin(self, zone: Zone) -> None:
        kinds = Cells, Targets, Effects, Blocked, Stats, Pets, Progress, Leash, Walls, Speed, Population, Fixtures
        self._by_zone[zone.id] = [
            Mistakes(zone, self._world),
            Trades(zone),
            Fellows(zone),
            Outfits(zone),
            Shops(zone),
            Rewards(zone),
            *(kind(zone) for kind in kinds),
        ]

    def wants_checkpoint(self, zone: Zone) -> bool:
        return False

    def record(self, zone: Zone, inputs: Sequence[Input], outcome: Outcome) -> None:
        events = list(events_of(outcome))
        for checker in self._by_zone[zone.id]:
            checker.note(inputs)
            checker.check(events, outcome)

    def end(self, zone_id: ZoneId) -> None:
        del self._by_zone[zone_id]
