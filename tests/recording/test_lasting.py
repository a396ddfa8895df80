"""The clock, the world's variables and the store's answers are inputs, so a re-run needs none of them."""

from gridhold_server.model.inputs import Reply, SetClock, WorldVariables
from gridhold_server.recording import Recorder
from gridhold_server.recording.rerun import Rerun
from gridhold_server.recording.ticks import unpack_inputs
from gridhold_server.recording.worlds import TrustedWorlds
from gridhold_server.testing import Playtest
from gridhold_shared.recording_reader import Recording, find_recordings
from tests.lasting import lasting_world
from tests.recording.test_rerun import verify

SCRIPTS = """
@every(seconds=2)
async def bell(here: Here):
    here["rung"] += 1
    here.open("gate", seconds=1)

@every(seconds=1, zone="yard")
async def elsewhere(here: Here):
    here.world["n"] += 1

@command
async def note(player: Hero, text):
    player["score"] += 5
    ranking, won = await player.world.top("score"), await player.world.claim("first")
    player.here[text] = f"{player.now:%Y-%m-%d %H:%M} {player.world['king']} {ranking} {won}"
    player.here[text + " n"] = player.world["n"]
"""


def test_a_re_run_has_the_recorded_time_variables_rankings_and_claims(tmp_path):
    world, folder = lasting_world(tmp_path / "world", SCRIPTS), tmp_path / "recordings"
    game, recorder = Playtest(world, now="2031-05-06T07:08:09"), Recorder(folder, 2**30)
    game.server.game.instruments.observers.append(recorder)
    game.reload()  # at which the recorder begins
    game.run(5)  # in which the hall is empty, and its schedule runs
    ann, bob = game.join("Ann"), game.join("Bob")
    for player, now in (ann, "2031-05-07T20:00:00"), (bob, "2031-05-07T19:30:00"):
        game.now, game.world["king"] = now, player.name
        player.command(f"note {player.name}")
        game.run(3)
    played = dict(game.scenes["hall"].zone.own.variables)
    recorder.close()

    [path] = find_recordings(folder)
    code, output = verify(folder, "--world", world)
    assert code == 0 and "1 state hashes agree" in output
    given = {type(it) for tick in Recording(path).ticks() for it in unpack_inputs(tick.inputs)}
    assert {SetClock, WorldVariables, Reply} <= given
    rerun = Rerun(Recording(path), TrustedWorlds([world]))
    while rerun.step():
        pass
    again = rerun.zone.own.variables
    assert again == played and again["rung"] >= 4 and again["Ann n"] >= 5
    assert again["Ann"] == "2031-05-07 20:00 Ann [('Ann', 5)] True"
    assert again["Bob"] == "2031-05-07 19:30 Bob [('Ann', 5), ('Bob', 5)] False"
