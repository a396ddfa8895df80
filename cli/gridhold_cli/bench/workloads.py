"""The world that a benchmark serves, and the characters that its bots play."""

import re
import shutil
from pathlib import Path
from random import Random
from typing import NamedTuple

from gridhold_cli.bench.live import register_players
from gridhold_server.content.loader import load_world
from gridhold_server.content.manifest import MANIFEST
from gridhold_server.model.ledger import Entry, Located, Whereabouts
from gridhold_server.model.world import World
from gridhold_server.store import open_store
from gridhold_shared.errors import GridholdError
from gridhold_shared.grid import FLOOR
from gridhold_shared.requests import Hello

WORLDS = Path(__file__).parent / "worlds"
USUAL_PLAYERS = {"field": 750, "plaza": 500, "live": 750}
USUAL_PLAYERS_ELSEWHERE = 100


class Workload(NamedTuple):
    world: Path
    db: str
    monsters: int
    hellos: list[Hello]  # one for each bot


def prepare(name: str, players: int | None, monsters: int | None, scratch: Path) -> Workload:
    """`name` is a shipped workload, or else a path. Whatever is written goes into `scratch`."""
    shipped, db = name in USUAL_PLAYERS, f"sqlite:///{(scratch / 'bench.db').as_posix()}"
    if not (shipped or Path(name).exists()):
        raise GridholdError(f"'{name}' is not field, plaza, live, a world folder or a map.")
    if monsters is not None and not shipped:
        raise GridholdError("--monsters is for field, plaza and live. In your own world, change the spawns' counts.")
    path = copy_workload(name, scratch / name, monsters) if shipped else Path(name)
    world = load_world(path)
    count = players or USUAL_PLAYERS.get(name, USUAL_PLAYERS_ELSEWHERE)
    if name == "live":
        hellos = register_players(world, db, count)
    else:
        hellos = [Hello()] * count if shipped else _spread_guests(world, db, count)
    return Workload(path, db, sum(it.count for plan in world.zones.values() for it in plan.spawns.values()), hellos)


def copy_workload(name: str, folder: Path, monsters: int | None) -> Path:
    shutil.copytree(WORLDS / name, folder, copy_function=shutil.copyfile)
    if monsters is not None:
        manifest = folder / MANIFEST
        manifest.write_bytes(re.sub(rb"count = \d+", b"count = %d" % monsters, manifest.read_bytes()))
    return folder


def _spread_guests(world: World, db: str, count: int) -> list[Hello]:
    """Saves guests on random floor cells, the same number in each zone, as if they had logged out there."""
    random, plans, hellos, entries = Random(0), list(world.zones.values()), [], []
    with open_store(db, world_id=world.id, serving=True) as store:
        store.leases.join("", world.content_hash)
        store.leases.renew(list(world.zones), {}, full=False)
        for number, plan in enumerate(plans[:count]):
            grid = plan.layout.grid
            floor = [spot for spot, terrain in enumerate(grid.cells) if terrain == FLOOR]
            for spot in random.choices(floor, k=len(range(number, count, len(plans)))):
                account, token = store.accounts.create_guest("")
                where = Whereabouts(plan.name, *grid.cell(spot), world.player.hp, world.player.mana)
                entries.append(Entry(plan.name, (Located(account.id, where),)))
                hellos.append(Hello(mode="resume", token=token))
        store.ledger.commit(0, entries)
        store.leases.release()
    return hellos
