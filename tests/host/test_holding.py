"""A server that sends less often."""

from unittest.mock import Mock

import pytest

from gridhold_server.host.saving.saver import CROWD, CROWDED_COMMIT_TICKS
from gridhold_server.net import outbox
from gridhold_server.net.outbox import MAX_HOLD_TICKS, Outbox
from gridhold_shared import requests
from gridhold_shared.directions import Direction
from gridhold_shared.messages import Goodbye, Notice
from tests.host.rig import Rig


def holding(tmp_path):
    rig = Rig(tmp_path / "world")
    ann, bob = rig.join("ann"), rig.join("bob")
    rig.game.outbox.holding = True
    rig.run(2)
    return rig, ann, bob


def turn(client, direction=Direction.N):
    """Gives the time for it to arrive, and one tick."""
    client.do(requests.Turn, seconds=0.1, direction=int(direction))


def sees_facing(watcher, name="ann"):
    return watcher.sees(name)[0].facing


def test_your_own_action_is_answered_at_once_and_others_see_it_though_the_zone_goes_quiet(tmp_path):
    rig, ann, bob = holding(tmp_path)
    turn(ann)
    assert sees_facing(ann) == Direction.N
    rig.run((MAX_HOLD_TICKS - 1) / 20)
    assert sees_facing(bob) != Direction.N
    rig.run(0.05)
    assert sees_facing(bob) == Direction.N


def test_held_frames_come_in_order_before_a_message_or_a_goodbye(tmp_path):
    rig, ann, bob = holding(tmp_path)
    bob.heard.clear()
    turn(ann)
    turn(ann, Direction.W)
    bob.wire.session.inform("Hello.")
    turn(ann)
    rig.game.stop()
    rig.run()
    assert [type(it) for it in bob.heard] == [list, list, Notice, list, Goodbye]
    assert bob.heard[0][0] < bob.heard[1][0] < bob.heard[3][0]


def test_when_it_ends_nothing_stays_held(tmp_path):
    rig, ann, bob = holding(tmp_path)
    turn(ann)
    rig.game.outbox.holding, counted = False, rig.game.outbox.holding_ticks
    rig.run(0.05)
    assert sees_facing(bob) == Direction.N
    turn(ann, Direction.W)
    assert (sees_facing(bob), rig.game.outbox.holding_ticks) == (Direction.W, counted)


def test_a_crowd_is_committed_less_often_and_still_shown_all_that_it_earned(tmp_path):
    script = """
        from gridhold_server import command

        @command
        async def earn(player):
            "Pays in every tick."
            for _ in range(30):
                player.give_gold(1)
                await player.wait(0.05)
    """
    rig = Rig(tmp_path, {"scripts/earn.py": script})
    crowd = [rig.join(f"miner{number}") for number in range(CROWD)]
    before, gold = rig.game.saver.committed, crowd[0].mirror.belongings.gold
    for client in crowd:
        client.wire.send(requests.Command(text="earn"))
    for _ in range(40):
        rig.run(0.05)
        assert crowd[0].mirror.belongings.gold <= rig.saved(crowd[0]).bag.gold
    assert {it.mirror.belongings.gold for it in crowd} == {gold + 30}
    assert rig.game.saver.committed - before <= 30 // CROWDED_COMMIT_TICKS + 2


def test_it_counts_the_writes_that_it_spares(monkeypatch):
    now, links, box = [0], [Mock() for _ in range(4)], Outbox()
    monkeypatch.setattr(outbox, "perf_counter", lambda: now[0])
    for link in links:
        link.write.side_effect = link.flush.side_effect = lambda *_: now.append(now.pop() + 1)
    box.holding = True
    for _ in range(100):
        box.send([(link, b"frame") for link in links], links[:1])
        box.release()
    assert links[0].write.call_count == 100 and box.spared_seconds == pytest.approx(400 - now[0], abs=4)
