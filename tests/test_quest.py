import shutil

from bench import quest
from gridhold_server.content.manifest import STARTER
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


async def test_a_party_finishes_the_chain_through_a_crash_and_is_paid_once(tmp_path):
    shutil.copytree(STARTER / "scripts", tmp_path / "scripts")
    result = await quest.run(write_world(tmp_path, TINY_WORLD), players=2, timeout_s=120)
    assert [player["goals"] for player in result["players"]] == [[], []]
