import gzip
import json
import re
from contextlib import closing
from http.client import HTTPConnection
from random import Random

import pytest

from gridhold_server.net import deliveries
from gridhold_server.net.site import Frontage, Site
from tests.net.rig import eventually

FILES = {
    "index.html": b'<head><link href="a.css"><script type="module" src="./main.js"></script></head>',
    "a.css": b"body {}",
    "main.js": b'import "./b.js";',
    "b.js": b"// nothing",
    "notes.py": b"secret",
    "text/en.json": b'"en"',
    "text/ko.json": b'"ko"',
}
PICTURE = Random(1).randbytes(3 * 2**20)  # more than a send buffer may hold
FRONTAGE = Frontage({"title": "Test"}, {"picture": (".png", PICTURE)}, roaming=False)
SITE = Site(FILES, lambda: FRONTAGE)
FOLDER = f"/page/{SITE.version}/"


class Browser:
    def __init__(self, rig, peer=None):
        self.http = HTTPConnection("localhost")
        self.http.sock, self.http.auto_open = (peer or rig.connect()).socket, False

    def get(self, path, method="GET", **headers):
        self.http.request(method, path, headers={name.replace("_", "-"): it for name, it in headers.items()})
        with closing(self.http.getresponse()) as response:
            response.body = response.read()
        return response


@pytest.fixture
def rig(listen):
    return listen(site=SITE)


def test_one_socket_carries_the_page_and_its_modules(rig):
    browser = Browser(rig)
    page = browser.get("/?from=chat", Accept_Language="ko-KR,ko;q=0.9")
    assert page.getheader("Link").startswith(f"<{FOLDER[1:]}text/ko-KR.json>; rel=preload")
    assert page.getheader("Cache-Control") == "no-cache" and page.getheader("X-Content-Type-Options") == "nosniff"
    policy = page.getheader("Content-Security-Policy")
    assert "default-src 'none'" in policy and "'self' ws://localhost wss://localhost;" in policy
    assert re.findall(rf'"{FOLDER[1:]}(.*?)"', page.body.decode()) == ["a.css", "main.js"]
    module = browser.get(f"{FOLDER}main.js", Accept_Encoding="br, gzip")
    assert gzip.decompress(module.body) == FILES["main.js"] and "immutable" in module.getheader("Cache-Control")
    assert module.getheader("Content-Type").startswith("text/javascript")
    assert browser.get(f"{FOLDER}a.css", "HEAD").getheader("Content-Length") == "7"
    assert browser.get(f"{FOLDER}a.css", Accept_Encoding="gzip;q=0").body == b"body {}"
    words = [browser.get(f"{FOLDER}text/{tag}.json").body for tag in ("ko-KR", "KO", "xx", "..")]
    assert words == [b'"ko"', b'"ko"', b'"en"', b'"en"']
    assert browser.get("/" + json.loads(browser.get("/game.json").body)["picture"]).body == PICTURE
    rig.skip(60)
    assert not browser.http.sock.recv(1) and not rig.drops


def test_nothing_else_is_served_and_no_module_under_another_version(rig):
    browser, newer = Browser(rig), Site(FILES | {"b.js": b""}, lambda: FRONTAGE)
    paths = [f"/page/{newer.version}/main.js", "/main.js", "/world.toml", "/scripts/quest.py", "//etc/passwd"]
    paths += [FOLDER + name for name in ("notes.py", "index.html", "../../page_files.py", "ui/../b.js", "ui", "")]
    assert {browser.get(path).status for path in paths} == {404}
    assert browser.get("/", "POST").status == 405


def test_a_port_with_a_self_made_certificate_answers_without_tls_too(rig):
    facts = json.loads(Browser(rig, rig.tcp()).get("/game.json", Host="192.0.2.1:8765").body)
    assert facts["accounts"] is False
    assert json.loads(Browser(rig).get("/game.json", Host="192.0.2.1:8765").body)["accounts"] is bool(rig.tls)


def test_with_an_authoritys_certificate_plain_requests_are_sent_to_https(listen):
    rig = listen(site=SITE, url="wss://game.example:8765", https_only=True)
    assert Browser(rig, rig.tcp()).get("/").getheader("Location") == "https://game.example:8765/"
    assert Browser(rig, rig.tcp()).get("/healthz").status == 200


def test_an_address_that_asks_too_much_is_told_to_wait_and_costs_only_itself(listen, monkeypatch):
    monkeypatch.setattr(deliveries, "SLICES_FOR_A_PLAYER", 3)
    monkeypatch.setattr(deliveries, "SLICES_A_SECOND_FOR_A_PLAYER", 0)
    rig = listen(site=SITE, max_per_address=1)
    browser = Browser(rig)
    assert [browser.get("/", X_Forwarded_For="198.51.100.1").status for _ in range(4)] == [200, 200, 200, 429]
    assert Browser(rig).get("/", X_Forwarded_For="198.51.100.2").status == 200
    assert rig.join("X-Forwarded-For: 198.51.100.1") and rig.drops == {"page_flood": 1}


def test_a_full_household_loads_the_page_at_once_and_plays(listen, monkeypatch):
    monkeypatch.setattr("gridhold_server.net.addresses.is_exempt", lambda *_, **__: False)
    rig = listen(site=SITE, max_per_address=2, hello_seconds=600, stall_seconds=600)
    browsers = [Browser(rig) for _ in range(2 * 6)]
    assert {browser.get(f"{FOLDER}b.js").status for browser in browsers for _ in range(20)} == {200}
    assert rig.join() and rig.join() and rig.upgrade().goodbye()[0] == "full"
    for _ in range(4):
        rig.tcp()
    eventually(lambda: rig.drops.get("too_many_from_address"))


def test_a_reply_that_is_not_read_holds_one_slice_and_is_cut_off(rig):
    path = json.loads(Browser(rig).get("/game.json").body)["picture"]
    rig.connect().send(f"GET /{path} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())

    def backlog():
        return rig.call(lambda: max(it.backlog_bytes for it in rig.listener.connections))

    eventually(backlog)
    assert backlog() < 2 * deliveries.SLICE_BYTES
    eventually(lambda: rig.skip(60) or rig.drops)


def test_a_slow_reader_has_the_usual_time_for_the_end_of_its_last_reply(listen, monkeypatch):
    monkeypatch.setattr("gridhold_server.net.visit.SLICE_BYTES", len(PICTURE))  # so that it is the last one that waits
    rig = listen(site=SITE, send_buffer_bytes=2 * len(PICTURE))
    path, browser = json.loads(Browser(rig).get("/game.json").body)["picture"], Browser(rig)
    browser.http.request("GET", f"/{path}", headers={"Connection": "close"})
    with closing(browser.http.getresponse()) as response:
        rig.skip(3)
        assert response.read() == PICTURE
    eventually(lambda: rig.skip(3) or len(rig.listener.connections) == 1)  # the other socket, which rests


def test_a_body_is_refused_and_not_read_as_a_request(rig):
    inner, peer = "GET /game.json HTTP/1.1\r\nHost: localhost\r\n\r\n", rig.connect()
    peer.send(f"GET / HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(inner)}\r\n\r\n{inner}".encode())
    replies = b"".join(iter(lambda: peer.socket.recv(4096), b""))
    assert re.findall(rb"HTTP/1.1 (\d+)", replies) == [b"400"]


def test_requests_sent_ahead_are_answered_in_turn_but_cannot_pile_up(rig):
    request, peer = f"GET {FOLDER}a.css HTTP/1.1\r\nHost: localhost\r\n\r\n".encode(), rig.connect()
    peer.send(request * 3)
    assert [(peer.read_status(), peer.read(7)) for _ in range(3)] == [(200, b"body {}")] * 3
    rig.connect().send(request * 400)
    eventually(lambda: rig.drops == {"bad_handshake": 1})
