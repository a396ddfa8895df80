"""The game that the release saved opens whole, on both databases."""

import asyncio
import json
from collections import Counter
from types import SimpleNamespace

import pytest

from bench.faults.forked import ForkedServer
from gridhold_client import Client, Disconnected, walk_to
from tests.postgres import postgres
from tests.processes import gridhold_here
from tests.release.evidence import copy_postgres_game, copy_sqlite_game, copy_world, last_shown

__all__ = ["postgres"]

PATIENCE_S = 60


@pytest.fixture(params=["sqlite", "postgres"])
def game(request, tmp_path):
    if request.param == "sqlite":
        db = copy_sqlite_game(tmp_path)
    else:
        db = copy_postgres_game(request.getfixturevalue("postgres"))
    return SimpleNamespace(db=db, world=copy_world("saved-game", tmp_path), **last_shown(request.param))


def assert_all_is_counted(game, db):
    audit = json.loads(gridhold_here("audit", game.world, "--db", db, "--json"))
    kinds = Counter(kind for player in game.players.values() for _, kind, _ in player["bag"])
    kinds.update(item["kind"] for item in game.dropped)
    assert {kind: count["held"] + count["dropped"] for kind, count in audit["items"].items()} == kinds
    assert audit["gold"]["held"] == sum(player["gold"] for player in game.players.values())


def bag_of(client):
    return sorted([item.uid, item.kind, item.equipped] for item in client.mirror.belongings.bag)


async def assert_is_as_they_left(client, name, saved):
    owned = client.mirror.belongings
    assert (client.me.name, client.scene.zone, list(client.me.cell)) == (name, saved["zone"], saved["cell"])
    assert (owned.gold, owned.xp, owned.level) == (saved["gold"], saved["xp"], saved["level"])
    assert (bag_of(client), list(owned.skills), list(owned.goals)) == (saved["bag"], saved["skills"], saved["goals"])

    texts = []
    client.hooks.append(lambda message: texts.append(str(getattr(message, "text", ""))))
    client.command("recall")  # the world's own, which shows the quest variables
    answers = await client.until(lambda: [it for it in texts if it.startswith("Recalled")], timeout_s=PATIENCE_S)
    assert answers == [saved["recall"]]


async def pick_up(client, item):
    def lying_there():
        things = client.mirror.things.values()
        return next((it for it in things if it.kind.name == item["kind"] and list(it.cell) == item["cell"]), None)

    thing = await client.until(lying_there, timeout_s=PATIENCE_S)
    assert await walk_to(client, thing.cell, beside=True)
    assert await client.interact(thing.id)
    await client.until(lambda: [item["uid"], item["kind"], False] in bag_of(client), timeout_s=PATIENCE_S)


async def come_back(game, url, name, *, by):
    saved = game.players[name]
    async with Client(url) as client:
        await (client.login(name, saved["password"]) if by == "password" else client.resume(saved["token"]))
        await assert_is_as_they_left(client, name, saved)
        for item in game.dropped:
            if item["by"] == name:
                await pick_up(client, item)


async def everyone_comes_back(game, db):
    async with ForkedServer(game.world, "--db", db) as server:
        ways = {"Ada": "password", "홍길동": "password", "Muted": "token", "Wanderer": "token"}
        await asyncio.gather(*(come_back(game, server.url, name, by=way) for name, way in ways.items()))
        for name, password, code in (
            ("Banned", game.players["Banned"]["password"], "banned"),
            ("Ada", "a guess!", "denied"),
        ):
            async with Client(server.url) as client:
                with pytest.raises(Disconnected) as refusal:
                    await client.login(name, password)
                assert refusal.value.code == code


async def test_players_find_all_that_they_left(game):
    await everyone_comes_back(game, game.db)
    assert_all_is_counted(game, game.db)
    accounts = json.loads(gridhold_here("admin", "list", game.world, "--db", game.db, "--json"))["accounts"]
    marks = {it["name"]: [mark for mark in ("admin", "muted", "banned", "guest") if it[mark]] for it in accounts}
    assert marks == {"Ada": ["admin"], "홍길동": [], "Muted": ["muted"], "Banned": ["banned"], "Wanderer": ["guest"]}


async def test_it_is_audited_and_backed_up_before_any_server_has_opened_it(game, tmp_path):
    assert_all_is_counted(game, game.db)
    backup, restored = tmp_path / "backup.db", f"sqlite:///{tmp_path / 'restored.db'}"
    gridhold_here("backup", backup, game.world, "--db", game.db)
    gridhold_here("restore", backup, game.world, "--db", restored)
    await everyone_comes_back(game, restored)


@pytest.mark.parametrize("game", ["sqlite"], indirect=True)
async def test_it_moves_to_postgres(game, postgres):
    target = postgres.new_database()
    gridhold_here("move", game.world, "--db", game.db, "--to", target)
    await everyone_comes_back(game, target)
