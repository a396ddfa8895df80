"""A scene's catalogue and chart are fetched behind the client's back."""

import asyncio
import random
from itertools import count

import msgpack
import pytest

from gridhold_client import Client, Disconnected
from gridhold_client.fetching import Cache
from gridhold_server.content.loader import load_world
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.net.scene import scene_of
from gridhold_shared import scenes
from gridhold_shared.codec import encode
from gridhold_shared.directions import Direction
from gridhold_shared.errors import GridholdError
from gridhold_shared.messages import Belongings, KindInfo, Notice, Piece, Scene
from gridhold_shared.requests import Hello
from tests.client.fakes import BELONGINGS, ME, first_frame, scene, split
from tests.worlds import write_world

_numbers = count()


def unseen(**changes):
    """The head of a scene whose catalogue no client of this process has, and that catalogue's piece."""
    kinds = [*scene().kinds, KindInfo(name=f"new{next(_numbers)}", title="", category="item", sprite="")]
    head = split(scene(kinds=kinds, **changes), assets := {})
    return head, Piece(hash=head.catalogue.hash, offset=0, data=assets[head.catalogue.hash])


async def begun(client):
    async with asyncio.timeout(30):
        while not client.between_scenes:
            await asyncio.sleep(0.002)


async def test_what_comes_during_the_fetch_is_kept_in_order(server, client):
    peer, heard, (head, piece) = await server.admit(client, Hello()), [], unseen(zone="cave", copy_number=3)
    client.hooks.append(heard.append)
    await peer.send(head, first_frame(), Notice(text="Hi"), [1, Direction.E, ME])
    assert (await peer.hear()).hash == piece.hash
    stale = client.step(Direction.S)
    await peer.send(piece)
    assert ((await client.ready()).cell, await stale) == ((1, 0), False)
    assert [type(it) for it in heard] == [Scene, list, Notice, list]
    client.turn(Direction.N)
    assert (await peer.hear()).model_dump(include={"type", "zone"}) == {"type": "turn", "zone": "cave#3"}


async def test_a_reload_during_the_fetch_leads_to_the_newer_scene(server, client):
    peer, (head, piece) = await server.admit(client, Hello()), unseen()
    await peer.send(head, first_frame(), [1, Direction.E, ME], BELONGINGS.model_copy(update={"gold": 7}))
    await peer.hear()
    await peer.send(piece.model_copy(update={"data": b""}), scene(title="Reloaded"), first_frame(5, 1))
    assert ((await client.ready()).cell, client.scene.title, client.mirror.belongings.gold) == ((5, 1), "Reloaded", 7)


async def test_a_damaged_catalogue_ends_the_client(server, client):
    peer, (head, piece) = await server.admit(client, Hello()), unseen()
    await peer.send(head)
    await peer.hear()
    await peer.send(piece.model_copy(update={"data": piece.data[::-1]}))
    with pytest.raises(Disconnected, match="damaged"):
        await client.ready()


async def test_one_client_fetches_for_all_and_another_takes_over_if_it_leaves(server, client):
    async with Client(server.url) as second, Client(server.url) as third:
        peers = {it: await server.admit(it, Hello()) for it in (client, second, third)}
        head, piece = unseen()
        for it, peer in peers.items():
            peer.answers_pings = True
            await peer.send(head, first_frame())
            await begun(it)
        await peers[client].hear()
        await client.close()
        asks = {asyncio.create_task(peers[it].hear()): peers[it] for it in (second, third)}
        (asked,), (other,) = await asyncio.wait(asks, return_when=asyncio.FIRST_COMPLETED)
        await asks[asked].send(piece)
        await asyncio.gather(second.ready(), third.ready())
        assert second.scene.kinds is third.scene.kinds and not other.done()
        other.cancel()


async def test_a_catalogue_in_the_cache_is_not_fetched(server, client, tmp_path):
    client.cache, (head, piece) = Cache(tmp_path), unseen(title="Cached")
    client.cache.save(piece.data)
    peer = await server.admit(client, Hello())
    await peer.send(head, first_frame())
    await client.until(lambda: client.scene.title == "Cached", timeout_s=30)


async def test_hooks_get_whole_belongings_and_nothing_unknown(server, client):
    peer, heard = await server.admit(client, Hello()), []
    client.hooks.append(heard.append)
    await peer.websocket.send(msgpack.packb({"type": "weather"}))
    await peer.websocket.send(encode(Belongings(gold=9), {"type", "gold"}))
    await client.until(lambda: heard, timeout_s=30)
    assert heard == [BELONGINGS.model_copy(update={"gold": 9})] and heard[0].attack == 1


async def test_a_large_catalogue_is_fetched_once_and_needs_no_disk(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDHOLD_CACHE", str(tmp_path / "cache"))
    letters = random.Random(1)
    files = {f"items/i{n}.toml": f'description = "{letters.randbytes(90).hex()}"' for n in range(1500)} | {
        "world.toml": 'id = "test"\nstart = "room"\n[zones.room.marks]\np = { class = "portal", zone = "cellar" }',
        "maps/room.txt": "@p.\n...",
        "maps/cellar.txt": "@..\n...",
    }
    settings = Settings(write_world(tmp_path / "world", files), port=0, db=f"sqlite:///{tmp_path / 'game.db'}")
    async with serving(settings) as server, Client(server.url) as first, Client(server.url) as second:
        await first.join_as_guest()
        fetched_bytes = first.bytes_received
        await first.step(Direction.E)
        await first.until(lambda: first.scene.zone == "cellar", timeout_s=30)
        await second.join_as_guest()
        assert sum(kind.category == "item" for kind in second.scene.kinds) > 1500
        assert fetched_bytes > 100_000 > 10 * (first.bytes_received - fetched_bytes + second.bytes_received)
    assert not (tmp_path / "cache").exists()


def test_the_catalogue_has_the_rules_and_the_head_stays_small():
    world = load_world(None)
    head = scene_of(world, ZoneId("town", 4))
    town = scenes.read_scene(head, world.assets.__getitem__)
    assert len(encode(head)) < 300 and town.zone_id == str(ZoneId("town", 4))
    assert (town.stats["hp"].title, town.slots, town.effects["slow"].title) == (
        "Health",
        ["weapon", "armour"],
        "Slowed",
    )
    sides = {kind.category: kind.side for kind in town.kinds}
    assert town.sides[sides["player"]].enemies == [sides["monster"]] and not town.sides[sides["npc"]].enemies


def test_a_world_that_no_client_would_take_is_not_loaded(tmp_path, monkeypatch):
    monkeypatch.setattr(scenes, "MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(GridholdError, match=r"kinds, skills and sprites is over"):
        load_world(write_world(tmp_path))
