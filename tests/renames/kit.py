"""One world, under whichever names a test asks for."""

import json
import shutil

from tests.worlds import ROOM, write_world


def write(folder, age=1, was=(), *, files=None):
    """Each thing's name ends in `age`, and its former names in those of `was`."""
    shutil.rmtree(folder, ignore_errors=True)

    def line(name):
        return f"was = {json.dumps([f'{name}{each}' for each in was])}\n"

    steps = [*zip(was, [*was[1:], age], strict=False)]
    renamed = "\n".join(f'{name}{old} = "{name}{new}"' for name in ("Score", "errand") for old, new in steps)
    world = {
        "world.toml": f"""id = "test"\nstart = "gate"\ninherit = false\n[player]\nslots = ["head"]\nrespawn = 30
[zones.gate.marks]\np = {{ class = "portal", zone = "room{age}" }}
[zones.room{age}]\n{line("room")}[renamed]\n{renamed}""",
        "maps/room.txt": None,
        "maps/gate.txt": "######\n#@p..#\n#....#\n######",
        f"maps/room{age}.txt": ROOM,
        f"items/hat{age}.toml": line("hat") + 'slot = "head"\ndefence = 3',
        f"items/coin{age}.toml": line("coin") + "stack = 10\nheal = 1",
        f"skills/zap{age}.toml": line("zap") + 'shape = "self"\nheal = 1\ncooldown = 600',
        f"classes/mage{age}.toml": line("mage") + "hp = 77",
        f"effects/glow{age}.toml": line("glow") + "stats = { attack = 5 }",
        f"monsters/dog{age}.toml": line("dog")
        + f'brain = "companion"\nskills = ["zap{age}"]\nside = "players"\nhp = 30',
        "monsters/rat.toml": f'brain = "wanderer"\nhp = 1\nloot = [{{ item = "hat{age}" }}]',
        "scripts/all.py": f"""
            from gridhold_server import command

            @command
            async def outfit(player):
                player.set_class("mage{age}")
                player.give("hat{age}", 3)
                player.give("coin{age}", 7)
                player.learn("zap{age}")
                player.apply("glow{age}", seconds=600)
                player.summon("dog{age}")
                player["Score{age}"] = 4
                player.set_goal("errand{age}", "Run an errand")

            @command
            async def earn(player):
                player.give("coin{age}")
                player["Score{age}"] += 1

            @command
            async def shared(player):
                player.here["Score{age}"] += 1
                player.world.add("Score{age}", 10)
                won = await player.world.claim("errand{age}")
                player.notify(f"{{player.here['Score{age}']}} {{player.world['Score{age}']}} {{won}}")

            @command
            async def finish(player):
                player.set_goal("errand{age}", None)

            @command
            async def rat(player):
                player.spawn("rat")

            @command
            async def vault(player):
                await player.bank()
        """,
    }
    return write_world(folder, world | (files or {}))


def outfit(game, name):
    """A player in room1 with some of everything."""
    player = game.join(name)
    player.walk_to((2, 1))
    game.run_until(lambda: player.zone == "room1")
    player.command("outfit")
    player.teleport((3 + 3 * len(game.players), 3))
    assert player.use("hat1")
    assert player.drop("coin1", 2)
    player.command("vault")
    assert player.deposit("hat1")
    player.press(None)
    assert player.attack("zap1")
    game.run(seconds=4)
    return player


def assert_has_everything(player, age, cell):
    assert (player.zone, player.cell) == (f"room{age}", cell)
    assert (player.bag, player.equipped) == ({f"hat{age}": 2, f"coin{age}": 5}, [f"hat{age}"])
    assert (player.class_name, player.max_hp) == (f"mage{age}", 77)
    assert (player.effects, player.pets) == ([f"glow{age}"], [f"dog{age}"])
    assert f"zap{age}" in player.skills
    assert [*player.body.cooldowns] == [f"zap{age}"]
    assert (player[f"Score{age}"], "Score1" in player) == (4, age == 1)
    player.command("vault")
    assert player.bank == {f"hat{age}": 1}
    player.press(None)
    assert player.goals == ["Run an errand"]
    player.command("finish")
    assert player.goals == []
