"""Seeded random play among every kind of monster. Run as a module, it prints the hash of where that ends."""

from random import Random

from gridhold_server.model.inputs import Act
from gridhold_server.sim.checkpoint import state_hash
from gridhold_server.testing import Scenario
from gridhold_shared.requests import Attack, Jump, Step

KINDS = ["brawler", "archer", "skirmisher", "sentry", "watcher", "critter", "stalker", "warden"]


def random_map(random, width, height, marks, *, walls, water):
    cells = random.choices("#~.", [walls, water, 1 - walls - water], k=width * height)
    for index, mark in zip(random.sample(range(len(cells)), len(marks)), marks, strict=True):
        cells[index] = mark
    return "\n".join("".join(cells[row : row + width]) for row in range(0, len(cells), width))


def brawl(seed, ticks):
    """Yields the scene after each tick."""
    random = Random(seed)
    marks = {mark: {"monster": name, "respawn": 1, "leash": 6} for mark, name in zip("abcdefgh", KINDS, strict=True)}
    text_map = random_map(random, 50, 6, "@@@" + "abcdefg" * 3 + "h", walls=0.1, water=0.05)
    scene = Scenario(text_map, seed=seed, pvp=seed % 2 == 1, player={"hp": 30, "mana": 999, "respawn": 0.5}, **marks)
    for player in scene.players:
        for skill in "fireball", "mend", "slam", "bite":
            player.learn(skill)
    for seq in range(1, ticks + 1):
        player, monster, roll = random.choice(scene.players), random.choice(scene.monsters()), random.random()
        if roll < 0.005:
            scene.reload()
        elif roll < 0.015:
            player.rejoin()
        elif roll < 0.04:
            player.teleport(monster.cell)
        elif roll < 0.1:
            player.hit(monster, monster.max_hp // 2)
        else:
            scene.step(Act(player.body.player.character, _intent(random, seq, monster)))
        yield scene


def _intent(random, seq, monster):
    if random.random() < 0.4:
        return Attack(seq=seq, slot=random.randrange(6), x=monster.cell[0], y=monster.cell[1])
    return random.choice([Step, Step, Step, Jump])(seq=seq, direction=random.randrange(8))


if __name__ == "__main__":
    for zone_seed in 1, 2:
        *_, last = brawl(zone_seed, ticks=400)
        print(state_hash(last.zone))
