from collections import Counter
from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.sim.state.outcome import Outcome


class Population(ZoneChecker):
    """Through deaths and reloads each spawn keeps its count, and each monster or NPC in view has one coroutine."""

    name = "population"

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        zone = self.zone
        if zone.tick % 10 and not outcome.checkpointed:
            return
        living = [actor for actor in zone.objects.actors() if actor.kind.brain and actor.hp]
        counts = Counter(monster.spawn.key for monster in living if monster.spawn)
        counts.update(key for due in zone.timers.due.values() for _, key in due if isinstance(key, str))
        for key, spawn in zone.plan.spawns.items():
            if counts[key] != spawn.count:
                raise self.violation(f"the spawn '{key}' has {counts[key]} monsters, not {spawn.count}")
        scheduled = [
            monster
            for monster in living
            if (run := zone.brains.runs.get(monster.id)) and zone.tick < run.wake_at < 2**40
        ]
        if not len(scheduled) == zone.brains.awake == sum(not monster.asleep for monster in living):
            raise self.violation(f"{zone.brains.awake} monsters are awake, but {len(scheduled)} will be resumed")
        for monster in living:
            if monster.asleep and monster.chunk.watchers and monster.chunk not in zone.objects.newly_watched:
                raise self.violation(f"{monster!r} sleeps in a player's view")
