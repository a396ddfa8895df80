import datetime
import ssl
import time

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from gridhold_client import Client, Disconnected
from gridhold_shared import events as op
from gridhold_shared.requests import Hello


@pytest.fixture
async def tls_server(listen, tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=test")
    dates = datetime.datetime(2020, 1, 1), datetime.datetime(2090, 1, 1)
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *dates).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    path = tmp_path / "server.pem"
    path.write_bytes(certificate.public_bytes(pem) + key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    server = await listen(ssl=context)
    server.fingerprint = certificate.fingerprint(hashes.SHA256()).hex()
    return server


async def refusal(url):
    async with Client(url) as client:
        with pytest.raises(Disconnected) as caught:
            await client.login("mina", "a password")
        return str(caught.value)


async def test_a_pinned_certificate_needs_no_authority(tls_server):
    async with Client(f"{tls_server.url}/#sha256={tls_server.fingerprint}") as client:
        peer = await tls_server.admit(client, Hello(mode="login", password="a password"))
    assert peer.hello.password == "a password"


async def test_another_certificate_is_refused_before_anything_is_sent(tls_server):
    assert "does not match the fingerprint" in await refusal(f"{tls_server.url}/#sha256={'0' * 64}")
    assert tls_server.handshakes == 0


async def test_without_a_fingerprint_a_self_made_certificate_is_refused(tls_server):
    assert "#sha256=" in await refusal(tls_server.url)


async def test_the_wrong_scheme_is_explained(server, tls_server):
    assert "use the wss://" in await refusal(f"ws://127.0.0.1:{tls_server.port}")
    assert "use ws://" in await refusal(f"wss://127.0.0.1:{server.port}")


async def test_a_server_that_is_not_running_is_reported_at_once(server):
    server.listener.close()
    await server.listener.wait_closed()
    assert "server is running" in await refusal(server.url)


async def test_an_http_redirect_is_not_followed(listen, server):
    def redirect(connection, _):
        response = connection.respond(302, "")
        response.headers["Location"] = server.url
        return response

    assert "302" in await refusal((await listen(process_request=redirect)).url)
    assert server.handshakes == 0


async def test_loopback_uses_no_proxy_and_no_compression(listen, server, client, monkeypatch):
    monkeypatch.setenv("ws_proxy", f"http://127.0.0.1:{(await listen()).port}")
    monkeypatch.setenv("no_proxy", "")
    peer = await server.admit(client, Hello())
    assert peer.websocket.protocol.extensions == []


async def test_lag_delays_both_ways_and_jitter_keeps_the_order(server):
    async with Client(server.url, lag_ms=60, jitter_ms=40) as client:
        peer = await server.admit(client, Hello())
        ticks, began = [], time.monotonic()
        client.hooks.append(lambda frame: ticks.append(frame[0]))
        answers = [client.step(2) for _ in range(20)]
        for tick in range(20):
            await peer.send([tick, op.APPLIED, (await peer.hear()).seq])
        assert await answers[-1]
        assert time.monotonic() - began >= 0.06
        assert ticks == list(range(20))
