"""Seeded players who do everything that a zone allows, and a host small enough to record them."""

from functools import cache
from itertools import count
from random import Random

from gridhold_server.content.loader import load_world
from gridhold_server.model import inputs
from gridhold_server.model.ledger import Character, Contents, Item
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.recording import Recorder
from gridhold_server.sim import checkpoint
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.bodies import GroundItem
from gridhold_server.sim.zone import Zone
from gridhold_shared import requests
from gridhold_shared.directions import direction_of
from gridhold_shared.recording_reader import find_recordings

NAMES = ("Ada", "Bram", "지우", "Dov", "Eun", "Finn")
starter = cache(load_world)


class Crowd:
    KINDS = ("potion", "key", "eye", "sword", "greatsword", "pelt", "pelt")

    def __init__(self, seed, size=4):
        self._random, self._size, self._numbers = Random(seed), size, count(1)

    def inputs(self, zone):
        given = [inputs.StorePaused(not zone.store_paused)] if self._chance(0.1 if zone.store_paused else 0.003) else []
        for character in range(1, self._size + 1):
            if player := zone.players.get(character):
                given += self._whim(zone, player) or self._play(zone, player)
            elif self._chance(0.2):
                given.append(inputs.Join(self._character(character)))
        return given

    def _chance(self, probability):
        return self._random.random() < probability

    def _character(self, character):
        items = tuple(Item(next(self._numbers), kind) for kind in self.KINDS)
        variables = {"skill:fireball": 2, "skill:mend": 3}
        return Character(
            character, NAMES[(character - 1) % 6], self._random.choice((0, 900)), Contents(items, 90, variables)
        )

    def _whim(self, zone, player):
        who, random = player.character, self._random
        if self._chance(0.012) and (
            sights := [it for it in zone.objects.by_id.values() if it.placement or _is_monster(it)]
        ):
            return [inputs.Teleport(who, *random.choice(sights).cell)]
        if not self._chance(0.015):
            return []
        whims = (
            inputs.Leave(who),
            inputs.Reconnect(who),
            inputs.Say(who, "Over here!"),
            inputs.RunCommand(who, "roll", ""),
            *[inputs.Summon(who, random.choice(sorted(zone.world.monsters)), 1)] * 2,
        )
        return [random.choice(whims)]

    def _play(self, zone, player):
        if self._chance(0.55):
            return []
        random, seq, me = self._random, next(self._numbers), player.actor
        beside = zone.objects.find(lambda it: me.distance_to(it.x, it.y) < 2)
        things = [it for it in beside if it.placement or type(it) is GroundItem]
        foe = next(iter(zone.objects.nearest(["monsters"], me.x, me.y, 7)), None)
        options = [requests.Step(seq=seq, direction=random.randrange(8))] * 2
        options += [requests.Interact(seq=seq, id=it.id) for it in things[:2]]
        options.append(requests.Press(seq=seq, panel=zone.panel_count, action=str(random.randrange(2))))
        if foe:
            options += [requests.Attack(seq=seq, slot=random.randrange(4), x=foe.x, y=foe.y)] * 4
            options.append(requests.Step(seq=seq, direction=direction_of(foe.x - me.x, foe.y - me.y)))
        if player.bag.items and self._chance(0.04):
            options = [kind(seq=seq, uid=random.choice([*player.bag.items])) for kind in (requests.Use, requests.Drop)]
        elif self._chance(0.03):
            options = [kind(seq=seq, direction=random.randrange(8)) for kind in (requests.Jump, requests.Turn)]
        return [inputs.Act(player.character, random.choice(options))]


class OwnRulesCrowd(Crowd):
    """For tests/sim/everything.py. Some take their time over the class panel."""

    KINDS = ("ruby", "ruby", "brand", "herb", "herb", "tonic", "tonic", "token")

    def _whim(self, zone, player):
        seq = next(self._numbers)
        if "class" in player.screens and self._chance(0.01):
            action = self._random.choice(zone.world.player.classes)
            return [inputs.Act(player.character, requests.Press(seq=seq, panel=player.screens["class"], action=action))]
        if player.actor.summons and self._chance(0.003):
            return [inputs.Act(player.character, requests.Dismiss(seq=seq, id=player.actor.summons[0]))]
        if self._chance(0.01):
            return [inputs.RunCommand(player.character, "roll", "")]
        return super()._whim(zone, player)


def _is_monster(body):
    return type(body) is Actor and body.kind.brain


class Studio:
    """Drives a Recorder as the host does."""

    def __init__(self, folder, world=None, zone="field", seed=1, limit_bytes=2**30):
        self.folder, self.recorder, self.crowd = folder, Recorder(folder, limit_bytes), Crowd(seed)
        self.zone = Zone.create(world or starter(), ZoneId(zone), seed)
        self.recorder.begin(self.zone)

    def step(self, *given):
        given = (
            [*given, inputs.Checkpoint(unless_scripts_run=True)]
            if self.recorder.wants_checkpoint(self.zone)
            else list(given)
        )
        outcome = self.zone.step(given)
        self.recorder.record(self.zone, given, outcome)
        return outcome

    def play(self, ticks):
        for _ in range(ticks):
            self.step(*self.crowd.inputs(self.zone))
        return self

    def reload(self, world):
        self.step(inputs.Checkpoint())
        self.zone = checkpoint.restore(world, checkpoint.save(self.zone))
        self.recorder.begin(self.zone)

    def close(self):
        """Gives the files."""
        self.recorder.close()
        return find_recordings(self.folder) if any(self.folder.glob("*.ghrec")) else []
