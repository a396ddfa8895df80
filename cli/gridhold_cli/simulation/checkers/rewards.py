from collections.abc import Sequence

from gridhold_cli.simulation.checkers.answers import AnswerChecker
from gridhold_cli.simulation.checkers.base import Event
from gridhold_server.model.ledger import MAX_XP
from gridhold_server.sim.rules import threat
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import GroundItem
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_server.sim.zone import Zone
from gridhold_shared.requests import Interact


class Rewards(AnswerChecker):
    """A kill's experience and loot go to those who fought and their parties nearby, and to nobody else."""

    name = "rewards"

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._wrong, self._died = "", zone.hooks.died
        self._reserved = self._reservations()
        zone.hooks = zone.hooks._replace(died=self._watch_death)

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        if self._wrong:
            raise self.violation(self._wrong)
        before, self._reserved = self._reserved, self._reservations()
        for player, intent, applied in self.answers(outcome):
            owners = before.get(intent.id) if applied and isinstance(intent, Interact) else None
            if owners and player.character not in owners:
                raise self.violation(f"{player.actor!r} took loot that was reserved for others")

    def _reservations(self) -> dict[int, tuple[int, ...]]:
        return {key: lying.reserved_for for key, lying in self.zone.reserved.items()}

    def _watch_death(self, zone: ZoneState, victim: Actor, killer: Actor | None) -> None:
        had, first_id = {it: it.xp for it in zone.players.values()}, zone.objects.next_id
        entitled = self._entitled(victim) if victim.rewards and not victim.player else set()
        self._died(zone, victim, killer)
        gains = {it.character: it.xp - xp for it, xp in had.items() if it.xp > xp}
        xp = victim.kind.reward.xp if entitled else 0
        is_shared = gains.keys() == entitled and xp <= sum(gains.values()) < xp + len(gains) if xp else not gains
        if not is_shared and all(it.xp < MAX_XP for it in had):
            self._wrong = f"the {xp} experience of {victim!r} is for characters {entitled}, who got {gains}"
        for lying in map(zone.objects.by_id.get, range(first_id, zone.objects.next_id)):
            if isinstance(lying, GroundItem) and set(lying.reserved_for) != entitled:
                self._wrong = f"the loot of {victim!r} is for characters {entitled}, not {lying.reserved_for}"

    def _entitled(self, victim: Actor) -> set[int]:
        helpers, within = threat.helpers(self.zone, victim), self.zone.world.party.share_within
        parties = {it.party for it in helpers if it.party}

        def is_near(player: PlayerState) -> bool:
            return player.actor.hp > 0 and player.actor.distance_to(*victim.cell) <= within

        return {key for key, it in self.zone.players.items() if it in helpers or (it.party in parties and is_near(it))}
