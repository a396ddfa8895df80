from collections.abc import Sequence

from gridhold_cli.simulation.checkers.answers import AnswerChecker
from gridhold_cli.simulation.checkers.base import Event
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import events as op
from gridhold_shared.requests import Jump, Use


class Blocked(AnswerChecker):
    """Whoever an effect blocks throughout a tick does not do what it forbids."""

    name = "blocked"

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._blocks = self._blocks_now()

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        zone, before, self._blocks = self.zone, self._blocks, self._blocks_now()
        deeds = [(body_id, "move") for code, body_id, _ in events if code <= op.LAST_STEP]
        deeds += [
            (player.actor.id, "use" if isinstance(intent, Use) else "move")
            for player, intent, applied in self.answers(outcome)
            if applied and isinstance(intent, Use | Jump)
        ]
        costs = [(body_id, zone.world.skill_infos[it[0]].cost) for code, body_id, it in events if code == op.ATTACK]
        costs += [(it.id, it.cast.skill.spec.cost) for it in zone.objects.actors() if it.cast]
        deeds += [(body_id, action) for body_id, cost in costs for action in ("attack", "cast")[: 1 + bool(cost)]]
        for body_id, action in deeds:
            if effects := before.get((body_id, action), set()) & self._blocks.get((body_id, action), set()):
                raise self.violation(f"{zone.objects.by_id[body_id]!r} could {action} in spite of '{min(effects)}'")

    def _blocks_now(self) -> dict[tuple[int, str], set[str]]:
        """The effects that forbid each actor each action."""
        known, blocks = self.zone.world.rules.effects, dict[tuple[int, str], set[str]]()
        for actor in self.zone.objects.actors():
            for name, effect in actor.effects.items():
                for action in known[name].blocks if name in known and effect.ends_at > self.zone.tick + 1 else ():
                    blocks.setdefault((actor.id, action), set()).add(name)
        return blocks
