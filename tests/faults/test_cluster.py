import asyncio
import shutil
from contextlib import closing

import pytest

pytest.importorskip("psycopg", reason='needs psycopg: pip install "psycopg[binary]"')

import psycopg

from bench.faults import WORLD
from bench.faults.cluster import cluster_run, one_each, running_cluster
from bench.faults.trader import PASSWORD
from gridhold_client import Status, travel_to, walk_to
from tests.faults.players import Player, player
from tests.processes import gridhold
from tests.worlds import write_world

WEST, EAST = one_each()


@pytest.fixture
async def cluster(postgres):
    """With one seed for both, as a shared environment file would give them."""
    async with running_cluster(postgres, (*WEST, "--seed", 1), (*EAST, "--seed", 1)) as cluster:
        yield cluster


async def test_a_player_joins_at_any_server_and_carries_items_to_another(cluster):
    west, east = cluster.servers
    async with player(east, "ann") as ann:
        uid = await ann.loot()
        assert await travel_to(ann, "east")
        assert (ann.bag, ann.connections, ann.drops) == ([uid], 3, {})
        assert await west.stop() == 0
        assert await ann.drop(uid)


async def test_a_class_pets_effects_and_stacks_come_through_a_portal_to_another_server(postgres, tmp_path):
    files = {
        "classes/tamer.toml": "hp = 77",
        "effects/ward.toml": "absorb = 30\nstacks = 2\nseconds = 600",
        "items/herb.toml": "stack = 99",
        "monsters/hound.toml": 'brain = "companion"\nskills = ["jab"]\nparams = { guard_radius = 0 }',
        "scripts/kit.py": """
            from gridhold_server import command

            @command
            async def kit(player):
                player.set_class("tamer")
                player.summon("hound")
                player.give("herb", 120)
                player.apply("ward")
                player.apply("ward")
                player.hurt(45)

            @command
            async def test(player):
                player.hurt(20)
                player.notify(f"{player.class_name}, {player.count('herb')} herbs")
        """,
    }
    world = write_world(shutil.copytree(WORLD, tmp_path / "world"), files | {"world.toml": None, "maps/room.txt": None})
    async with running_cluster(postgres, WEST, EAST, world=world) as cluster, player(cluster.servers[0], "ann") as ann:
        ann.command("kit")
        await ann.soon(lambda: ann.bag)
        assert await travel_to(ann, "east") and ann.connections == 2
        await ann.soon(lambda: [it for it in ann.mirror.things.values() if it.details.get("owner") == ann.me.id])
        assert (ann.me.details["effects"], ann.me.details["doses"][0][1]) == (["ward"], 2)
        ann.command("test")
        await ann.hears("tamer, 120 herbs")
        await ann.soon(lambda: ann.me.hp == 72)  # the ward had 15 left


async def test_what_is_banked_at_one_server_is_withdrawn_at_another(postgres, tmp_path):
    script = """
        from gridhold_server import command

        @command
        async def bank(player):
            if player.once("paid"):
                player.give_gold(50)
            await player.bank()
    """
    files = {"scripts/bank.py": script, "world.toml": None, "maps/room.txt": None}
    world = write_world(shutil.copytree(WORLD, tmp_path / "world"), files)
    async with running_cluster(postgres, WEST, EAST, world=world) as cluster, player(cluster.servers[0], "ann") as ann:
        for zone, action, amount, left in ("west", "deposit", 30, 20), ("east", "withdraw", "", 50):
            assert await travel_to(ann, zone)
            ann.command("bank")
            panel = await ann.soon(lambda: ann.mirror.panel)
            assert await ann.press(panel.number, action, panel.by_name({"Amount": amount}))
            await ann.soon(lambda left=left: ann.mirror.belongings.gold == left)
        assert ann.connections == 2 and (await gridhold("audit", "--db", cluster.db)).returncode == 0


async def test_a_player_who_keeps_pressing_keys_is_handed_over(cluster):
    async with player(cluster.servers[0], "ann") as ann:
        await ann.enter_portal()
        with psycopg.connect(cluster.db) as connection:  # which holds up the ticket
            connection.execute("SELECT 1 FROM accounts FOR NO KEY UPDATE")
            for _ in range(10):
                ann.turn(0)
                await asyncio.sleep(0.1)
        await ann.soon(lambda: ann.scene.zone == "east")


async def test_chat_bans_and_one_body_for_an_account_hold_across_servers(cluster):
    west, _ = cluster.servers
    async with player(west, "ann") as ann, player(west, "bob", "east") as bob, Player(west.url) as bob_again:
        ann.chat("hello all", "world")
        ann.chat("hello you", "whisper", "BOB")
        for text in ("hello all", "hello you"):
            await bob.hears(text)
            await ann.hears(text)

        await bob_again.login("bob", PASSWORD)
        await bob.soon(lambda: bob.status is Status.CLOSED)
        assert (bob.code, bob_again.scene.zone) == ("replaced", "east")
        assert [it.name for it in bob_again.mirror.things.values() if it.kind.category == "player"] == ["bob"]

        await gridhold("admin", "ban", "bob", "--db", cluster.db)
        await bob_again.soon(lambda: bob_again.status is Status.CLOSED)
        assert (bob_again.code, ann.lines.count("hello all")) == ("banned", 1)


async def test_a_player_stays_and_is_told_if_the_destination_is_full_or_down(postgres):
    async with running_cluster(postgres, WEST, (*EAST, "--max-players", 1)) as cluster:
        west, east = cluster.servers
        async with player(west, "bob", "east"), player(west, "ann") as ann:
            await ann.enter_portal()
            await ann.hears("East is full")
            east.kill()
            assert await walk_to(ann, (8, 3))
            await ann.enter_portal()
            await ann.hears("East cannot be reached")
            assert (ann.scene.zone, ann.connections) == ("west", 1)


async def test_a_server_with_other_content_is_refused(postgres, tmp_path):
    world = shutil.copytree(WORLD, tmp_path / "world")
    (world / "items/potion.toml").write_text("mana = 2")
    async with running_cluster(postgres, WEST) as cluster:
        done = await gridhold("serve", world, *EAST, "--port", 0, "--db", cluster.db)
    assert done.returncode == 1
    assert "different content" in done.stderr and "Traceback" not in done.stderr


async def test_a_spare_takes_over_and_the_old_owner_writes_nothing(postgres):
    """tests/store/test_leases.py shows how soon, on virtual time."""
    async with running_cluster(postgres, WEST, WEST) as cluster, player(cluster.servers[0], "ann") as ann:
        (old, spare), uid = cluster.servers, await ann.loot()
        old.pause()
        ann.use(uid)  # it waits in the old owner's socket
        await spare.logged("Zones owned: west")
        async with Player(spare.url) as ann_again:
            await ann_again.login("ann", PASSWORD)
            old.resume()
            await old.logged("Starting again from the database")
            await old.logged("Spare for: west")
            assert ann_again.bag == [uid]
        assert cluster.owner("west") is spare
        assert cluster.query("SELECT uid FROM items WHERE character_id <> 0") == [(uid,)]


async def test_play_resumes_by_itself_after_a_database_outage(postgres):
    async with running_cluster(postgres, WEST, EAST) as cluster, player(cluster.servers[0], "ann") as ann:
        uid = await ann.loot()
        # The drop comes first and is held up, as it would be refused once the server had noticed the outage.
        with closing(psycopg.connect(cluster.db)) as connection:
            connection.execute("LOCK TABLE items IN EXCLUSIVE MODE")
            assert await ann.drop(uid)
            await asyncio.to_thread(postgres.stop, crash=True)
        await ann.hears("Saving is paused")
        await asyncio.to_thread(postgres.start)
        await ann.hears("Saving has resumed")
        assert await travel_to(ann, "east")
        assert (ann.bag, ann.drops) == ([], {})
        assert cluster.query("SELECT zone FROM items WHERE uid = %s", uid) == [("west",)]


async def test_faults_among_trading_bots_lose_and_double_nothing(postgres):
    report = await cluster_run(postgres, ["database crash", "kill"], 6, seed=1, spares=False, longest_s=1)
    assert report["violations"] == []
    assert report["items"] > 0 and report["crossings"] > 1


async def test_parties_guilds_chat_ignoring_and_who_span_the_servers(cluster):
    west, east = cluster.servers
    async with player(west, "ann") as ann, player(east, "bob", "east") as bob:
        ann.command("guild create Owls")
        await ann.soon(lambda: ann.mirror.guild)
        for topic in ("party", "guild"):
            ann.command(f"{topic} invite bob")
            assert await bob.accept_invitation(
                await bob.soon(lambda: next(iter(bob.mirror.invitations.values()), None))
            )
        for client in (ann, bob):
            await client.soon(lambda it=client: [member.zone for member in it.mirror.party] == ["west", "east"])
        await ann.hears("bob has joined the guild.")
        bob.command("who")
        await bob.hears("2 online: ann, bob")
        ann.chat("hoot", "guild")
        await bob.hears("hoot")
        bob.command("ignore ann")
        await bob.hears("You are ignoring ann.")
        assert await travel_to(bob, "west")
        await bob.soon(lambda: bob.mirror.party_here() and bob.mirror.guild == "Owls")
        ann.chat("psst", "party")
        await ann.hears("psst")
        bob.chat("over", "party")
        await bob.hears("over")
        assert "psst" not in bob.lines


async def test_an_invitation_follows_a_player_to_another_server(cluster):
    west, _ = cluster.servers
    async with player(west, "ann") as ann, player(west, "bob") as bob:
        ann.command("party invite bob")
        await bob.soon(lambda: bob.mirror.invitations)
        assert await travel_to(bob, "east")
        assert await bob.accept_invitation(await bob.soon(lambda: next(iter(bob.mirror.invitations.values()), None)))
        await ann.hears("bob has joined the party.")
