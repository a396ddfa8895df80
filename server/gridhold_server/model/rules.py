"""A world's rules: which stats, slots, effects and sides there are. The defaults are the starter game's."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from gridhold_server.model.specs import EffectSpec
from gridhold_shared.clock import TICKS_PER_SECOND

Stats = Mapping[str, float]  # never changed in place, so that all actors of a kind can share theirs

PLAYERS: Final = "players"
MONSTERS: Final = "monsters"
BYSTANDERS: Final = "bystanders"  # nobody's enemies, such as NPCs


class Stat(NamedTuple):
    title: str
    default: float = 0
    least: float = 0
    most: float = 2_000_000_000
    whole: bool = True


class Modifier(NamedTuple):
    """What one source, such as a worn item, does to stats, `repeats` times over."""

    adds: Stats
    times: Stats = {}
    repeats: int = 1


_STATS: Final = {
    "hp": Stat("Health", default=1, least=1),
    "mana": Stat("Mana"),
    "speed": Stat("Speed", default=1, least=0.01, most=TICKS_PER_SECOND, whole=False),
    "attack": Stat("Attack"),
    "defence": Stat("Defence"),
}
_EFFECTS: Final = {
    "slow": EffectSpec(title="Slowed", times={"speed": 0.5}, tint="#8cbeff"),
    "poison": EffectSpec(title="Poisoned", damage=1, tint="#96f078"),
}
_ENEMIES: Final = {PLAYERS: (MONSTERS,), MONSTERS: (PLAYERS,), BYSTANDERS: ()}


@dataclass(frozen=True, slots=True)
class Rules:
    stats: Mapping[str, Stat] = field(default_factory=_STATS.copy)
    slots: tuple[str, ...] = ("weapon", "armour")  # one that stands twice takes two items
    effects: Mapping[str, EffectSpec] = field(default_factory=_EFFECTS.copy)
    enemies: Mapping[str, tuple[str, ...]] = field(default_factory=_ENEMIES.copy)  # by side; it is mutual

    def base_stats(self, given: Stats) -> Stats:
        return self.derive({name: given.get(name, stat.default) for name, stat in self.stats.items()}, ())

    def derive(self, base: Stats, modifiers: Iterable[Modifier]) -> Stats:
        """Each is (base + every addition) x every factor, clamped. It is the same in any order of the modifiers."""
        terms = {name: [value] for name, value in base.items()}
        factors: dict[str, list[float]] = {}
        for adds, times, repeats in modifiers:
            for name, amount in adds.items():
                terms[name].append(amount * repeats)
            for name, factor in times.items():
                factors.setdefault(name, []).append(factor**repeats)
        derived = {}
        for name, stat in self.stats.items():
            value = min(max(math.fsum(terms[name]) * math.prod(sorted(factors.get(name, ()))), stat.least), stat.most)
            derived[name] = round(value) if stat.whole else value
        return derived
