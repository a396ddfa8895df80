from collections import Counter
from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.sim.state.outcome import Outcome


class Outfits(ZoneChecker):
    """No change of look or clothes goes unnoticed, and a player is drawn in the outfit last known to be committed."""

    name = "outfits"

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        kinds = self.zone.world.items
        for player in self.zone.players.values():
            if player.outfit != player.present_outfit():
                raise self.violation(f"{player.actor!r} has changed into {player.present_outfit()} unnoticed")
            shown, details = player.shown_outfit, player.actor.details or {}
            worn = Counter(kinds[name].spec.worn for name in shown.items if name in kinds and kinds[name].spec.worn)
            if Counter(details.get("worn", ())) != worn or details.get("look", shown.look) != shown.look:
                raise self.violation(f"{player.actor!r} is drawn with {details}, but has {shown}")
