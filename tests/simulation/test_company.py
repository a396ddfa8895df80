"""The checkers of chat, shops, rewards, strain and replay, each shown to fail by a fault planted in the engine."""

import random

import pytest

from gridhold_cli.simulation import speech
from gridhold_cli.simulation.run import Run
from gridhold_server.content.loader import load_world
from gridhold_server.host.game import Game
from gridhold_server.host.social.chat import Chat
from gridhold_server.host.social.overrides import Overrides
from gridhold_server.host.zones.cluster import Cluster
from gridhold_server.host.zones.hosted import HostedZone
from gridhold_server.net import outbox
from gridhold_server.sim.rules import combat, effects, inventory, parties
from gridhold_server.sim.rules.shop import Shop
from gridhold_shared.translation import Language
from tests.simulation.planting import after, favour, first_violation
from tests.worlds import write_world

FILES = {
    "world.toml": """
        id = "test"
        start = "room"
        [zones.room.marks]
        b = { monster = "brawler", respawn = 1, hp = 5, xp = 10, gold = 3 }
    """,
    "maps/room.txt": "########\n#.@..b.#\n#...b..#\n########",
    "maps/yard.txt": "#####\n#.@.#\n#...#\n#####",
    "text/ko.po": "",
}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return load_world(write_world(tmp_path_factory.mktemp("company"), FILES))


def party_chat_reaches_all(patch):
    favour(patch, "speak", "mingle")
    after(patch, Chat, "_deliver", lambda chat, line, *_: chat._presences.broadcast(line))


def the_ignored_keep_their_bubbles(patch):
    favour(patch, "speak", "mingle")
    patch.setitem(speech._ALWAYS, "/ignore {name}", 99)
    patch.setattr(HostedZone, "hush", lambda *_: None)


def nothing_is_translated(patch):
    favour(patch, "mingle")
    patch.setattr(Language, "__call__", lambda _, text: str.__str__(text))


def wares_are_free(patch):
    favour(patch, "shop")
    patch.setattr(Shop, "_buy", lambda shop, deal, kind: inventory.give(deal, shop._player, kind.name))


def bystanders_share(patch):
    real = parties.shares
    patch.setattr(parties, "shares", lambda zone, victim, _: real(zone, victim, [*zone.players.values()]))


def answers_wait(patch):
    favour(patch, "strain")
    patch.setattr(HostedZone, "answered", lambda *_: ())


def frames_wait_too_long(patch):
    favour(patch, "strain")
    patch.setattr(outbox, "MAX_HOLD_TICKS", 20)


def fares_are_kept(patch):
    favour(patch, "run_errand", "run_errand")
    patch.setattr(Cluster, "knock", lambda *args: args[-1]("No.", final=True))
    patch.setattr(inventory, "refund", lambda *_: None)


def operators_go_unheard(patch):
    favour(patch, "override")
    patch.setattr(Overrides, "hear", lambda *_: None)


def stopping_does_not_wait(patch):
    favour(patch, "stop", "stall_store", "ask_for_gifts")
    patch.setattr(Game, "is_saved", True)


def effects_renew_themselves(patch):
    def prolong(zone, actor):
        actor.effects.update({name: it._replace(ends_at=it.ends_at + 20) for name, it in actor.effects.items()})

    after(patch, effects, "pulses", prolong)


def damage_draws_on_another_generator(patch):
    stray = random.Random(1)
    patch.setattr(combat, "_damage_of", lambda *_: stray.randint(1, 4))


@pytest.mark.parametrize(
    ("plant", "checkers"),
    [
        (party_chat_reaches_all, "chat"),
        (the_ignored_keep_their_bubbles, "chat"),
        (nothing_is_translated, "language"),
        (wares_are_free, "shops"),
        (bystanders_share, "rewards"),
        (answers_wait, "held"),
        (frames_wait_too_long, "held"),
        (fares_are_kept, "owed"),
        (operators_go_unheard, "items counts"),
        (stopping_does_not_wait, "items"),
        (effects_renew_themselves, "effects"),
        (damage_draws_on_another_generator, "replay"),
    ],
)
def test_a_planted_fault_is_found(world, monkeypatch, plant, checkers):
    plant(monkeypatch)
    assert first_violation(world).checker in checkers.split()


def test_a_script_may_hurt_whom_nothing_sees(tmp_path):
    trap = "from gridhold_server import on_join\n@on_join\nasync def trap(player):\n    await player.wait(1)\n"
    files = {"scripts/trap.py": trap + "    player.hurt(3)"}
    assert Run(load_world(write_world(tmp_path, files)), 2, 1).play(3).violation == ""
