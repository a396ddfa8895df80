import asyncio
import shutil

import pytest

from bench import playthrough, quest
from gridhold_client import Client, walk_to
from gridhold_server.content.loader import load_world
from gridhold_server.content.manifest import STARTER
from gridhold_shared.directions import Direction
from tests.processes import ServerProcess
from tests.worlds import write_world

TINY_WORLD = {
    "world.toml": """
        id = "tiny"
        start = "town"
        player = { speed = 20, attack = 100 }
        [zones.town.marks]
        e = { class = "npc", name = "elder" }
        t = { class = "npc", name = "trader" }
        p = { class = "portal", zone = "wilds" }
        [zones.wilds.marks]
        p = { class = "portal", zone = "town" }
        d = { class = "door", name = "warden_door" }
        x = { class = "npc", name = "west_ward", sprite = "wisp" }
        y = { class = "npc", name = "east_ward", sprite = "wisp" }
        b = { monster = "brawler", brain = "still", respawn = 0, gold = 0, loot = [] }
        s = { monster = "stalker", brain = "still", respawn = 0, loot = [] }
        w = { monster = "warden", brain = "still", hp = 1, respawn = 0, gold = 0, loot = [] }
    """,
    "maps/room.txt": None,
    "maps/town.txt": "e..t\n.@.p\n....",
    "maps/wilds.txt": """
        p.bb.#..
        .....#..
        .@...d.w
        .....#..
        xyss.#..
    """,
    "brains/still.py": "from gridhold_server import brain\n@brain\nasync def still(me): await me.wait(60)",
    "monsters/wisp.toml": 'brain = "hunter"\nskills = ["punch"]\nparams.search_every = 0.05',
    "skills/combo.toml": "damage = 1\ncooldown = 0.05",
}


@pytest.fixture
def world(tmp_path):
    shutil.copytree(STARTER / "scripts", tmp_path / "scripts", ignore=shutil.ignore_patterns("barrow.py", "chapel.py"))
    return write_world(tmp_path, TINY_WORLD)


async def test_a_party_finishes_the_chain_through_a_crash_and_is_paid_once(world):
    result = await quest.run(world, players=2, timeout_s=120)
    assert all("Hollow King" in player["goals"][0] for player in result["players"])


def test_a_new_character_can_finish_the_starter_and_its_last_boss_is_a_fight():
    [hero] = playthrough.run(["mystic"])
    assert hero["hollow_king"]["seconds"] > 20 and hero["hollow_king"]["potions"] > 0
    assert hero["hollow_king"]["gear"] == ["midnight_mantle", "moonstone_staff"]


async def test_a_player_who_is_swapped_away_from_an_npc_walks_back(world):
    async with ServerProcess(world) as server, Client(server.url) as client, Client(server.url) as friend:
        hero, interact, answers = quest.Adventurer(client, load_world(world)), client.interact, []

        async def interact_a_moment_too_late(npc):
            if not answers:
                assert await friend.step(Direction.W)
                await client.until(lambda: client.me.cell == (2, 1))
            answers.append(await interact(npc))
            return answers[-1]

        client.interact = interact_a_moment_too_late
        async with asyncio.timeout(60):
            await client.join_as_guest()
            await friend.join_as_guest()
            assert await walk_to(friend, (2, 1))
            await hero.talk("elder", "Continue", "I will")
            await client.until(lambda: hero.bag["potion"])
        assert answers == [False, True]
