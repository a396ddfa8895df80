"""A real server, over a real socket."""

from gridhold_client import Client
from gridhold_server.content.loader import load_world
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_shared.messages import ChatLine
from gridhold_shared.recording_reader import find_recordings
from tests.recording.editing import blocks_of
from tests.recording.test_rerun import verify
from tests.worlds import ROOM, write_world


async def test_a_served_game_verifies_across_a_reload_and_keeps_no_secret(tmp_path):
    world, folder, heard = write_world(tmp_path / "world"), tmp_path / "recordings", []
    settings = Settings(world=world, port=0, db="sqlite://", invite="secret-invite", record=folder)
    async with serving(settings) as server, Client(server.url) as client:
        client.hooks.append(heard.append)
        await client.register("mina", "secret-password", invite="secret-invite")
        await client.ready()
        client.chat("secret-whisper", "whisper", "mina")
        client.chat("secret-world-chat", "world")
        client.command("login secret-typo")
        client.chat("said aloud")
        await client.until(lambda: any(isinstance(it, ChatLine) and it.channel == "nearby" for it in heard))
        server.game.reload(load_world(write_world(world, {"maps/room.txt": ROOM.replace(".#", "##")})))
        scene, token = client.scene, client.mirror.welcome.token
        await client.until(lambda: client.scene is not scene)
    contents = b"".join(block.data for path in find_recordings(folder) for block in blocks_of(path))
    assert b"said aloud" in contents
    assert [secret for secret in (b"secret-", token.encode(), b"127.0.0.1") if secret in contents] == []
    code, output = verify(folder, "--world", folder / "worlds")
    assert code == 0 and "2 of 2 recordings verified" in output
