from collections import Counter
from collections.abc import Sequence

from gridhold_cli.simulation.checkers.answers import AnswerChecker
from gridhold_cli.simulation.checkers.base import Event
from gridhold_server.model.ledger import PET_PREFIX
from gridhold_server.sim.rules.intents import MAX_QUEUED
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import events as op
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.movement import step_to
from gridhold_shared.requests import Step

_MOVES_AND_CHANGES = (op.PLACE, op.SWAP, op.DETAILS, op.STATE)


class Pets(AnswerChecker):
    """The pets that are about are those that are saved, within the limit, and none is in a player's way."""

    name = "pets"

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._complete_at: dict[int, int] = {}  # by owner: when they last lacked none that had room
        self._kinds = {PET_PREFIX + kind: kind for kind in zone.world.monsters}  # by variable
        self._next_id = zone.objects.next_id  # as this tick began

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        zone = self.zone
        pets = [actor for actor in zone.objects.actors() if actor.hp and actor.owner and not actor.owner.kind.brain]
        for pet in pets:
            if not pet.principal.alive or pet.side != pet.principal.side:
                raise self.violation(f"{pet!r} is about without its owner, or not on their side")
        for player in zone.players.values():
            self._compare(player, Counter(pet.kind.name for pet in pets if pet.owner is player.actor))
        changed = {it for code, it, _ in events if code <= op.LAST_STEP or code in _MOVES_AND_CHANGES}
        answers = [*self.answers(outcome)]
        answered = Counter(player for player, _, _ in answers)
        for player, intent, applied in answers:
            is_heard = len(player.intents) + answered[player] < MAX_QUEUED // 2
            if isinstance(intent, Step) and not applied and is_heard and self._was_free_to_step(player.actor, changed):
                ahead = zone.objects.actor_on(step_to(zone.grid, player.actor.spot, intent.direction) or 0)
                if ahead and ahead in pets and ahead.id not in changed and ahead.id < self._next_id:
                    raise self.violation(f"{ahead!r} is in the way of {player.actor!r}")
        self._next_id = zone.objects.next_id

    def _was_free_to_step(self, actor: Actor, changed: set[int]) -> bool:
        return actor.id < self._next_id and actor.alive and "move" not in actor.blocks and actor.id not in changed

    def _compare(self, player: PlayerState, about: Counter[str]) -> None:
        zone, owner = self.zone, player.actor
        variables = player.bag.variables
        saved = Counter({self._kinds[name]: int(variables[name]) for name in self._kinds.keys() & variables.keys()})
        due = min(saved.total(), player.spec.max_pets) if owner.hp else 0
        if about.total() == due or zone.objects.nearest_free(owner.spot, avoid=zone.portals) is None:
            self._complete_at[owner.id] = zone.tick
        is_late = zone.tick - self._complete_at.setdefault(owner.id, zone.tick) > TICKS_PER_SECOND
        if about - saved or about.total() > due or is_late:
            raise self.violation(f"{owner!r} has {dict(about)} about, but {dict(+saved)} saved")
