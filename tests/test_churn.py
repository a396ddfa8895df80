"""The soak's outings and the abusers' requests on virtual time, where what is left behind can be counted exactly."""

import gc
from collections import Counter, deque
from itertools import cycle, islice
from random import Random
from types import FunctionType, ModuleType

import pytest

from bench import outings
from bench.abusers import pestering
from bench.nonsense import COMMANDS, TYPES, Nonsense
from bench.record_live import contents
from gridhold_cli.bench.workloads import copy_workload
from gridhold_server.content.loader import load_world
from gridhold_server.host.settings import Settings
from gridhold_server.recording import Recorder
from gridhold_server.sim.state.actors import Actor
from gridhold_server.testing.virtual.server import VirtualServer
from gridhold_server.testing.virtual.wires import Wire
from gridhold_shared.requests import Command, Hello


class Server(VirtualServer):
    def __init__(self, folder, observers=()):
        outings.add_features(copy_workload("plaza", folder, 0))
        self.seconds = 0
        super().__init__("bench-plaza", lambda: 1e9 + self.seconds)
        self.boot(load_world(folder), Settings(seed=1), lambda game: game.instruments.observers.extend(observers))

    def run(self, ticks):
        for _ in range(ticks):
            self.seconds += 0.05
            self.tick()
        self._wires = [wire for wire in self._wires if wire.open]

    def join(self, **hello):
        player = outings.Player(lambda request: player.wire.send(request), lambda: self.seconds)
        player.wire = self.plug_in(player.hear)
        player.send(Hello(**hello))
        return player

    def go_out(self, cut_at, come_back):
        """As the soak's."""
        pair = self.join(), self.join()
        yield "", lambda: all(it.zone for it in pair)
        for event, has_come in outings.outing(*pair):
            yield event, has_come
            if event == cut_at:
                break
        for player in pair:
            player.wire.hang_up()
        if come_back:
            pair = [self.join(mode="resume", token=it.token) for it in pair]
            yield "", lambda: all(it.zone for it in pair)
            yield from outings.part(*pair)
            for player in pair:
                player.wire.hang_up()

    def churn(self, cuts):
        """An outing for each, side by side, and then time for all to lapse. Every second pair comes back."""
        going = {steps: next(steps) for steps in map(self.go_out, cuts, cycle([False, True]))}
        began, happened = self.seconds, set()
        while going:
            assert self.seconds < began + 60, [event for event, _ in going.values()]
            self.run(2)
            for steps, (event, has_come) in list(going.items()):
                if has_come():
                    happened.add(event)
                    going[steps] = next(steps, None)
            going = {steps: step for steps, step in going.items() if step}
        assert happened == {"", *outings.EVENTS}
        self.run(65 * 20)

    def census(self):
        """What the game holds, but for the database's caches: objects by class, and the entries of containers."""
        seen, found, waiting = {id(self.store.database), id(self.game.world)}, Counter(), [self.game]
        while waiting:
            if id(it := waiting.pop()) not in seen and not isinstance(it, type | ModuleType | str | int | float):
                seen.add(id(it))
                if isinstance(it, Actor):
                    seen.add(id(it.cooldowns))  # a monster may first use its skill in any round
                found[type(it).__name__] += 1
                found["entries"] += len(it) if isinstance(it, dict | list | set | deque) else 0
                waiting += (it.__closure__ or ()) if isinstance(it, FunctionType) else gc.get_referents(it)
        return found


@pytest.fixture
def server(tmp_path, caplog):
    server = Server(tmp_path / "plaza")
    yield server
    assert not [record for record in caplog.get_records("call") if record.levelname == "ERROR"]
    assert server.store.audit().faults == []
    server.store.close()


def test_outings_that_are_cut_off_at_any_point_leave_nothing_behind(server):
    server.churn(outings.EVENTS)
    before = server.census()
    server.churn(outings.EVENTS)
    after = server.census()
    assert dict(after - before) == {}
    assert not (server.game.copies.open or server.game.presences.by_id or after[Wire.__name__])


def test_an_outing_and_the_schedule_are_found_in_their_recordings(tmp_path):
    recorder = Recorder(tmp_path / "recordings", 10**9)
    server = Server(tmp_path / "plaza", [recorder])
    server.churn(["parted"])
    recorder.close()
    server.store.close()
    found = contents(tmp_path / "recordings")
    assert all(found.values()) and (found["trades"], found["party_in_a_copy"]) == (1, 2)


def test_senseless_requests_of_every_type_are_served_without_a_fault(server):
    random, players, sent = Random(1), [server.join() for _ in range(6)], set()
    server.run(3)
    players[0].send(Command(text="help"))
    server.run(2)
    assert {it.split()[0][1:] for it in players[0].notices} - {it.split()[0] for it in COMMANDS} == set()
    names = [it.name for it in players]
    pests = {it: pestering(Nonsense(it, random, names), random, 0) for it in players}
    for _ in range(100):
        for player, requests in pests.items():
            for request in islice(requests, 4):
                if not getattr(request, "password", ""):  # a hash takes long
                    player.send(request)
                sent.add(type(request))
        server.run(4)
    assert sent == set(TYPES) - {Hello} and all(it.wire.open for it in players)
