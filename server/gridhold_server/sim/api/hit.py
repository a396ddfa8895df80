"""`hit`: what a world's damage formula is given."""

from random import Random

from gridhold_server.sim.api.views import StatsView
from gridhold_server.sim.state.bodies import Fighter, SkillFacts


class Hit:
    """One skill meeting one victim. The attacker is as they were when they struck, or let fly."""

    __slots__ = ("_random", "attacker", "critical", "default", "skill", "victim")

    def __init__(self, attacker: Fighter, victim: Fighter, skill: SkillFacts, default: int, random: Random) -> None:
        self.attacker = attacker._replace(stats=StatsView(attacker.stats))
        self.victim = victim._replace(stats=StatsView(victim.stats))
        self.skill = skill
        self.default = default  # what the engine's own formula gives
        self.critical = False  # set it to have the hit shown as critical
        self._random = random

    @property
    def random(self) -> Random:
        """The zone's seeded generator. Any other source of chance would make tests and replays differ."""
        return self._random

    def chance(self, probability: float) -> bool:
        return self._random.random() < probability
