from gridhold_server.recording import Recorder
from gridhold_server.recording.rerun import Rerun
from gridhold_server.recording.worlds import TrustedWorlds
from gridhold_server.testing import Playtest
from gridhold_shared.recording_reader import Recording, find_recordings
from tests.worlds import write_world

FILES = {
    "world.toml": 'id = "t"\n[zones.room.marks]\np = { monster = "brawler", hp = 1, xp = 20, speed = 0.1 }',
    "maps/room.txt": "p.......@.",
}


def test_a_re_run_shares_a_kill_within_the_party_and_has_the_guild(tmp_path):
    world, folder = write_world(tmp_path / "world", FILES), tmp_path / "recordings"
    game, recorder = Playtest(world), Recorder(folder, 2**30)
    game.server.game.instruments.observers.append(recorder)
    game.reload()  # at which the recorder begins
    ann, bob = game.join("Ann"), game.join("Bob")
    ann.form_party(bob)
    assert bob.open("guild") and bob.answer("Owls")
    ann.attack("bow", at=ann.scene["brawler"])
    game.run_until(lambda: bob.xp)
    recorder.close()

    rerun = Rerun(Recording(find_recordings(folder)[0]), TrustedWorlds([world]))
    while rerun.step():
        pass
    assert [(it.xp, it.guild) for it in rerun.zone.players.values()] == [(10, ""), (10, "Owls")]
