"""A world's rules: which stats, slots, effects and sides there are, and how a stat follows from its sources."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from gridhold_server.model.specs import EffectSpec
from gridhold_shared.clock import TICKS_PER_SECOND
from gridhold_shared.language import Text, joined

Stats = Mapping[str, float]  # never changed in place, so that all actors of a kind can share theirs

PLAYERS: Final = "players"
MONSTERS: Final = "monsters"
BYSTANDERS: Final = "bystanders"  # nobody's enemies, such as NPCs
MAX_STAT: Final = 2_000_000_000


class Stat(NamedTuple):
    title: str
    default: float = 0
    least: float = 0
    most: float = MAX_STAT
    whole: bool = True
    percent: bool = False
    hidden: bool = False

    def shown(self, value: float, sign: str = "") -> str:
        """Such as "Strength 5", or with the sign "+", "Critical chance +10%"."""
        return joined([Text(self.title), f"{value * 100:{sign}.10g}%" if self.percent else f"{value:{sign}.10g}"])


class Modifier(NamedTuple):
    """What one source, such as a worn item, does to stats, `repeats` times over."""

    adds: Stats
    times: Stats = {}
    repeats: int = 1


BUILT_IN_STATS: Final = {
    "hp": Stat(Text("Health"), default=1, least=1),
    "mana": Stat(Text("Mana")),
    "speed": Stat(Text("Speed"), default=1, least=0.05, most=TICKS_PER_SECOND, whole=False),
    "attack": Stat(Text("Attack")),
    "defence": Stat(Text("Defence")),
}
BUILT_IN_ENEMIES: Final = {PLAYERS: (MONSTERS,), MONSTERS: (PLAYERS,), BYSTANDERS: ()}


@dataclass(frozen=True, slots=True)
class Rules:
    stats: Mapping[str, Stat] = field(default_factory=BUILT_IN_STATS.copy)
    slots: tuple[str, ...] = ()  # that any class has
    effects: Mapping[str, EffectSpec] = field(default_factory=dict)
    enemies: Mapping[str, tuple[str, ...]] = field(default_factory=BUILT_IN_ENEMIES.copy)  # by side; it is mutual

    def base_stats(self, given: Stats) -> Stats:
        return {name: given.get(name, stat.default) for name, stat in self.stats.items()}

    def derive(self, base: Stats, modifiers: Iterable[Modifier] = (), unmodified: Stats | None = None) -> Stats:
        """Each is (base + every addition) x every factor, clamped. It is the same in any order of the modifiers.

        Given what the base alone comes to, it works out only those that a modifier names.
        """
        terms: dict[str, list[float]] = {}
        factors: dict[str, list[float]] = {}
        for adds, times, repeats in modifiers:
            for name, amount in adds.items():
                terms.setdefault(name, []).append(amount * repeats)
            for name, factor in times.items():
                factors.setdefault(name, []).append(min(factor**repeats, MAX_STAT))
        derived = dict(unmodified or {})
        for name in terms.keys() | factors.keys() if unmodified else self.stats:
            stat, value = self.stats[name], math.fsum([base[name], *terms.get(name, ())])
            for factor in sorted(factors.get(name, ())) if value else ():
                value *= factor
            value = min(max(value, stat.least), stat.most)
            derived[name] = round(value) if stat.whole or value % 1 == 0 else value
        return derived
