import math
from collections import Counter
from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.model.ledger import CLASS
from gridhold_server.model.rules import MAX_STAT
from gridhold_server.model.specs import HeroSpec
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.outcome import Outcome


class Stats(ZoneChecker):
    """Each stat equals a fresh calculation, made here from the world's files without the engine's code for it."""

    name = "stats"

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        changed = {body_id for _, body_id, _ in events}
        for actor in self.zone.objects.actors():
            if self.zone.tick % 10 == 0 or ((actor.player or actor.effects) and actor.id in changed):
                self._check(actor)

    def _check(self, actor: Actor) -> None:
        world, player = self.zone.world, actor.player
        hero = self._spec_of(player) if player else None
        sums = {name: stat.default for name, stat in world.rules.stats.items()} | (hero or actor.kind.spec).base
        factors = dict.fromkeys(sums, 1.0)
        additions = self._gains_of(player, hero) if player and hero else []
        for name, effect in actor.effects.items():
            if spec := world.rules.effects.get(name):
                additions += [effect.changes.get("stats", spec.stats)] * effect.stacks
                for stat, factor in effect.changes.get("times", spec.times).items():
                    factors[stat] *= min(factor**effect.stacks, MAX_STAT)
        for name, limits in world.rules.stats.items():
            total = sums[name] + sum(addition.get(name, 0) for addition in additions)
            expected = min(max(total and total * factors[name], limits.least), limits.most)
            if not math.isclose(actor.stats[name], expected, abs_tol=0.5 * limits.whole + 1e-6):
                raise self.violation(f"{actor!r} has {name} {actor.stats[name]}, but its sources give {expected}")
        if actor.hp > actor.stats["hp"] or (player and player.mana > actor.stats["mana"]):
            raise self.violation(f"{actor!r} has more health or mana than it can hold")
        if player and actor.pace_ms != round(1000 / actor.stats["speed"]):
            raise self.violation(f"{actor!r} does not walk at their speed")

    def _spec_of(self, player: PlayerState) -> HeroSpec:
        chosen = self.zone.world.classes.get(str(player.bag.variables.get(CLASS)))
        return chosen.spec if chosen else self.zone.world.player

    def _gains_of(self, player: PlayerState, hero: HeroSpec) -> list[dict[str, float]]:
        """From levels, and from what they wear, which must be allowed."""
        kinds, level = self.zone.world.items, 1 + sum(player.xp >= needed for needed in hero.levels)
        worn = [(it, kinds[it.kind].spec) for it in player.bag.items.values() if it.slot and it.kind in kinds]
        for item, spec in worn:
            is_for_them = not spec.requires.classes or player.bag.variables.get(CLASS) in spec.requires.classes
            if item.count != 1 or item.slot != spec.slot or level < spec.requires.level or not is_for_them:
                raise self.violation(f"{player.actor!r} may not wear {item}")
        if Counter(item.slot for item, _ in worn) - Counter(hero.slots):
            raise self.violation(f"{player.actor!r} wears more than they have slots for")
        return [hero.growth] * (level - 1) + [spec.bonuses for _, spec in worn]
