import asyncio
import socket
import ssl
import sys
from contextlib import closing, suppress

import pytest

from gridhold_cli.bench.wire import upgrade_request
from gridhold_client import Client, Disconnected
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_server.net import tls
from gridhold_shared.errors import GridholdError
from tests.net.rig import Rig, eventually
from tests.worlds import write_world


@pytest.fixture
def rig(tls_context):
    with closing(Rig(asyncio.new_event_loop(), tls_context)) as rig:
        yield rig


def test_the_certificate_is_kept_and_private(tmp_path):
    path = tls.kept_certificate(tmp_path / "game")
    first = tls.fingerprint(path)
    assert tls.fingerprint(tls.kept_certificate(tmp_path / "game")) == first
    assert tls.fingerprint(tls.kept_certificate(tmp_path / "other")) != first
    assert tls.is_self_signed(path) and (sys.platform == "win32" or not path.stat().st_mode & 0o077)


def test_a_missing_or_foreign_key_is_explained(tmp_path):
    certificate = tls.kept_certificate(tmp_path / "one")
    for key in (tmp_path / "none.pem", tls.kept_certificate(tmp_path / "two")):
        with pytest.raises(GridholdError, match="PEM files that belong together"):
            tls.server_context(certificate, key)


async def test_the_printed_url_joins_and_a_wrong_fingerprint_does_not(tmp_path):
    settings = Settings(write_world(tmp_path), port=0, db="sqlite://", cert=tls.kept_certificate(tmp_path))
    async with serving(settings) as server:
        with pytest.raises(Disconnected, match="does not match the fingerprint"):
            await Client(server.url[:-64] + "0" * 64).join_as_guest()
        assert not server.game.sessions
        async with Client(server.url) as client:
            await client.join_as_guest()
            assert await client.ready()


def test_a_plain_client_is_turned_away_at_once(rig):
    peer = rig.tcp()
    peer.send(upgrade_request())
    assert b"HTTP" not in peer.read_to_end() and rig.drops == {"bad_tls": 1}


def test_a_forged_record_ends_the_connection(rig):
    socket.socket.sendall(rig.join().socket, b"\x17\x03\x03\x00\x20" + bytes(32))
    eventually(lambda: rig.drops == {"bad_tls": 1} and rig.echoes[0].closings)


def test_records_that_are_nearly_all_wrapping_count_as_a_flood(rig):
    incoming, outgoing, peer = ssl.MemoryBIO(), ssl.MemoryBIO(), rig.tcp()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    client = context.wrap_bio(incoming, outgoing)
    for _ in range(3000):
        while True:
            try:
                client.write(b"G")
                break
            except ssl.SSLWantReadError:
                peer.send(outgoing.read())
                incoming.write(peer.socket.recv(65536))
    with suppress(ConnectionError):
        peer.send(outgoing.read())
    eventually(lambda: rig.drops == {"flood": 1})


def test_closing_tls_politely_frees_the_player(rig):
    rig.join().socket.unwrap()
    eventually(lambda: rig.echoes[0].closings)
    assert not rig.drops
