"""Through renames, no former name stays saved and nothing that bore one is lost."""

from gridhold_cli.simulation.checkers.base import Violation
from gridhold_cli.simulation.renames import KEEPSAKE
from gridhold_server.host.game import Game
from gridhold_server.model.ledger import GOAL_PREFIX
from gridhold_server.store.census import Census


def check_against_store(game: Game, keepsake: str) -> None:
    """For a moment at which everything is committed, and everyone is playing."""
    census = Census(game.store.database)
    while census.step():
        pass
    for sort, name in census.counts:
        # The world's own scripts may still use a former name of its own variables.
        if name in game.world.renames.get(sort, {}) and (sort not in ("variable", "goal") or name.startswith(KEEPSAKE)):
            raise Violation("names", f"the {sort} '{name}' is still saved under that name")
    bags = [player.bag for hosted in game.zones.hosted.values() for player in hosted.zone.players.values()]
    counted, balance = sum(int(bag.variables.get(keepsake, 0)) for bag in bags), game.store.audit().items.get(keepsake)
    if counted != (made := balance.created if balance else 0):
        raise Violation("names", f"{made} of '{keepsake}' were given, but the variables count {counted}")
    if any((keepsake in bag.variables) != (GOAL_PREFIX + keepsake in bag.variables) for bag in bags):
        raise Violation("names", f"the goal '{keepsake}' was lost")
