"""`hit`: what a world's damage formula is given."""

from random import Random

from gridhold_server.sim.api.views import StatsView
from gridhold_server.sim.state.bodies import Fighter, SkillFacts


class Hit:
    """One skill, or one second of an effect with tags, meeting one victim."""

    __slots__ = ("_random", "attacker", "critical", "default", "immune", "skill", "victim")

    def __init__(self, attacker: Fighter, victim: Fighter, skill: SkillFacts, default: int, random: Random) -> None:
        self.attacker = _seen(attacker)  # as they were when they struck, or let fly
        self.victim = _seen(victim)
        self.skill = skill
        self.default = default  # what the engine's own formula gives
        self.critical = False  # set it to have the hit shown as critical
        self.immune = False  # set it to have no damage shown as "Immune", and not as a miss
        self._random = random

    @property
    def random(self) -> Random:
        """The zone's seeded generator. Any other source of chance would make tests and replays differ."""
        return self._random

    def chance(self, probability: float) -> bool:
        return self._random.random() < probability


class _Stacks(dict[str, int]):
    """A Counter would do, but takes longer to make than a formula does to run."""

    def __missing__(self, effect: str) -> int:
        return 0


def _seen(fighter: Fighter) -> Fighter:
    return Fighter(*fighter[:-3], StatsView(fighter.stats), fighter.effects, _Stacks(fighter.stacks))
