"""The inputs of the vectors that each client passes. `python -m tests.vectors.cases` writes them with their answers.

The answers are the Python client's, so read the difference before you commit it.
"""

import json
import random

from gridhold_shared import events as op
from gridhold_shared.events import State, Travel
from tests.client.fakes import ME, PACE_MS, enter, first_frame
from tests.vectors.playing import FOLDER, answers

N, NE, E, SE, S, SW, W, NW = range(8)
OPEN = ["." * 40] * 3
ROUGH = ["........#...", "..#..~..#.P.", "..#..~......", "....###..~..", ".~..........", "......#.#..."]


def codec():
    edges = [2**bits + near for bits in (7, 8, 15, 16, 31, 32, 53) for near in (-1, 0)]
    integers = [0, -1, -32, -33, *edges, *(-edge - 1 for edge in edges), 2**63 - 1, 2**64 - 1, -(2**63)]
    values = [
        *(it if abs(it) < 2**53 else {"$integer": str(it)} for it in integers),
        *(None, True, False, 0.5, -1e300, 1 / 3),
        *("", "a" * 31, "a" * 32, "a" * 256, "검은 성 🗡", "\ufeffmarked", "\0"),
        *({"$bytes": "ab" * length} for length in (0, 3, 256)),
        *([], [1] * 15, [1] * 16, [[None, [0.25]], {}], {f"k{at}": at for at in range(16)}),
        {"__proto__": {"a": 1}, "constructor": 2},
        {"type": "use", "seq": 7, "uid": {"$integer": str(2**62 + 1)}},
    ]
    broken = ["", "c1", "cd01", "a568", "9201", "81a161", "0101", "a2c328", "ddffffffff", "c6ffffffff00"]
    return {"whole": [{"value": value} for value in values], "broken": [{"bytes": data} for data in broken]}


def frames(*lists):
    return [{"frame": frame} for frame in lists]


def mirror():
    start = [{"scene": {"rows": ["." * 64] * 2}}, *frames([*first_frame(), *enter(2, "monster", 30, 0)])]
    return {
        "every op": start
        + frames(
            [1, op.MANA, 3, 9, op.APPLIED, 1, op.REFUSED, 2, op.COOLDOWN, [0, 900], SE, ME, op.FACE, 2, W],
            [2, op.STATE, 2, 2, op.PACE, 2, 90, op.ATTACK, 2, 0, op.INTERRUPT, 2, op.SAY, 2, "안녕"],
            [3, op.OUTCOME, [2, "critical"], op.HURT, 2, 7, op.HEAL, 2, 2, op.DETAILS, 2, {"name": "Rex", "max_hp": 5}],
            [4, op.PLACE, 2, 28, 0, Travel.JUMP, op.PLACE, ME, 5, 0, Travel.TELEPORT, op.SWAP, 2, S],
            [5, op.DETAILS, 2, None, op.BECOME, [ME, 1], op.STATE, 2, State.DEAD, *enter(3, "door", 1, 1)],
            [6, op.STATE, 3, State.OPEN, op.LEAVE, 2],
        ),
        "a second ENTER is ignored": start + frames([1, E, 2, *enter(2, "monster", 9, 1)]),
        "what walks out of view is forgotten": start + frames([1, E, 2], [2, E, 2, W, 2], [3, E, 2]),
        "what the view leaves is forgotten": start
        + frames([1, op.VIEW, 2, 0, op.PLACE, ME, 32, 0, 0], [2, op.VIEW, 3, 0, op.PLACE, ME, 48, 0, 0]),
        "what is newer is skipped": start
        + frames([1, 99, [2, "x"], op.OUTCOME, [2, "miss", 5], op.STATE, 2, 77, op.DETAILS, 2, {"aura": 1}, E, 2]),
        "a scene empties it": [*start, {"scene": {"rows": OPEN, "zone": "cave"}}, *frames(first_frame(3, 1))],
    }


class Timeline(list):
    def __init__(self, rows, *others, at=(0, 0), **scene):
        super().__init__([{"scene": {"rows": rows, **scene}}, {"frame": [*first_frame(*at), *others]}])
        self.now = 0.0

    def run(self, seconds, hold=None, frame_s=0.047, **more):
        for _ in range(max(round(seconds / frame_s), 1)):
            self.now = round(self.now + frame_s, 4)
            self.append({"now": self.now} | ({} if hold is None else {"hold": hold}) | more)
        return self

    def hear(self, *events, late_ticks=0):
        self.append({"frame": [int(self.now * 20) - late_ticks, *events]})
        return self

    def enter(self, rows, at, **scene):
        self += [{"scene": {"rows": rows, **scene}}, {"frame": first_frame(*at)}]
        return self


def prediction():
    stun, root = {"blocks": ["move", "attack"]}, {"blocks": ["move"]}
    cases = {
        "a walk that is answered": Timeline(OPEN).run(0.4, E).hear(op.APPLIED, 1, E, ME).run(0.3, SE).run(0.3),
        "a silent server": Timeline(OPEN).run(2.2, E, frame_s=0.11),
        "long frames": Timeline(OPEN).run(1.2, E, frame_s=0.6),
        "a refusal": Timeline(OPEN).run(0.2, E).hear(op.REFUSED, 1).run(0.5),
        "sliding along a wall": Timeline(ROUGH, at=(1, 1)).run(0.1, E).run(0.7, SE),
        "a jump": Timeline(ROUGH, at=(4, 1)).run(0.1, E).run(0, jump=True).run(0.4),
        "a foe blocks": Timeline(OPEN, *enter(2, "monster", 1, 0)).run(0.1, E).hear(op.STATE, 2, 7).run(0.1, E),
        "a pet makes way": Timeline(OPEN, *enter(2, "monster", 1, 0, {"owner": 9})).run(0.1, E),
        "a player makes way": Timeline(OPEN, *enter(2, "player", 1, 0)).run(0.1, E),
        "a rival blocks": Timeline(OPEN, *enter(2, "player", 1, 0), pvp=True).run(0.1, E),
        "a door": Timeline(OPEN, *enter(2, "door", 1, 0)).run(0.1, E).hear(op.STATE, 2, State.OPEN).run(0.1, E),
        "a root": Timeline(OPEN).run(0.2, E).hear(op.DETAILS, ME, root).run(0.3, S),
        "a teleport": Timeline(OPEN).run(0.1).hear(op.PLACE, ME, 2, 2, Travel.TELEPORT).run(0.1),
        "death": Timeline(OPEN).run(0.2, E).hear(op.STATE, ME, State.DEAD).run(0.3, E),
        "slowed": Timeline(OPEN).run(0.4, E).hear(op.PACE, ME, 300).run(0.9, E, frame_s=0.09),
        "sped up": Timeline(OPEN).hear(op.PACE, ME, 9000).run(0.1, E).hear(op.PACE, ME, PACE_MS).run(1.4, E, 0.2),
        "a reload": Timeline(OPEN).run(0.3, E).enter(OPEN, (1, 0)).run(0.2),
    }
    stunned = cases["a stun"] = Timeline(OPEN).run(0.2, E).hear(op.DETAILS, ME, stun).run(0.2, E)
    stunned.hear(op.DETAILS, ME, None).run(0.1, E).hear(op.REFUSED, 1, op.REFUSED, 2).run(0.1, E)
    portal = cases["a portal"] = Timeline(ROUGH, at=(9, 1)).run(0.8, E, 0.1).hear(op.APPLIED, 1, E, ME).run(0.7, E, 0.1)
    portal.enter(OPEN, (9, 1), zone="cave").run(0.1, E)
    chance = random.Random(1)
    wander = cases["wandering"] = Timeline(ROUGH, at=(3, 2))
    for seq in range(1, 25):
        wander.run(0.2, chance.randrange(8), chance.choice([0.067, 0.21]), jump=chance.random() < 0.3)
        wander.hear(op.REFUSED, seq)
    return cases


def playback():
    monster, player = enter(2, "monster", 0, 1), enter(2, "player", 0, 1)
    cases = {
        "a jump": Timeline(OPEN, *monster).run(0.1).hear(op.PLACE, 2, 2, 1, Travel.JUMP).run(0.5),
        "a swap": Timeline(OPEN, *player).run(0.1).hear(op.SWAP, 2, E).run(0.4),
        "a teleport": Timeline(OPEN, *monster).run(0.1).hear(E, 2).run(0.1).hear(op.PLACE, 2, 9, 0, 0).run(0.1),
        "a backlog": Timeline(OPEN, *monster).run(0.1).hear(*[E, 2] * 20).run(1, frame_s=0.1),
        "a death": Timeline(OPEN, *monster).run(0.5, frame_s=0.5).hear(E, 2, late_ticks=4).run(0.1),
        "a reload": Timeline(OPEN, *monster).run(0.1).enter(OPEN, (1, 0)).run(0.1),
        "a portal": Timeline(OPEN, *monster).run(0.1).hear(E, 2).enter(OPEN, (5, 0), zone="cave").run(0.1),
    }
    cases["a death"].hear(op.HURT, 2, 10, op.STATE, 2, State.DEAD).run(0.3).hear(op.LEAVE, 2).run(0.3)
    for name, flight in {"east": [2, 0, 0, 16, 0], "aslant": [2, 4.5, 5, 3.5, -7.25]}.items():
        cases[f"a shot {name}"] = (
            Timeline(ROUGH).run(0.1).hear(*enter(2, "projectile", 0, 0, {"flight": flight})).run(0.8)
        )
    chance = random.Random(1)
    for name, walker in {"a monster": monster, "a player": player}.items():
        walk = cases[f"{name} on a bad link"] = Timeline(OPEN, *walker)
        for step in range(24):
            walk.run(0.16, frame_s=0.083).hear([E, SE, NE][step % 3], 2, late_ticks=chance.randrange(3) * (step < 4))
    walk = cases["a server that sends less often"] = Timeline(OPEN, *player)
    for _ in range(5):
        walk.run(0.3, frame_s=0.075).hear(E, 2, late_ticks=4).hear(E, 2, late_ticks=1)
    return cases


def terrain():
    return {"rough": [{"scene": {"rows": ROUGH}}, *({"from": [x, y]} for x in range(0, 12, 3) for y in range(6))]}


def write(name, cases):
    def lines(steps):
        return ",\n".join("  " + json.dumps(step, ensure_ascii=False, separators=(",", ":")) for step in steps)

    parts = []
    for title, steps in cases.items():
        told = [
            step | ({} if it is None else {"expect": it}) for step, it in zip(steps, answers(name, steps), strict=True)
        ]
        parts.append(f"{json.dumps(title)}: [\n{lines(told)}\n]")
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(parts) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for make in (codec, mirror, prediction, playback, terrain):
        write(make.__name__, make())
