import gc
import socket
import weakref
from itertools import islice
from random import Random

import msgpack
import pytest
from websockets.frames import Frame, Opcode

from bench.abusers import bad_frames
from gridhold_cli.bench.wire import masked, upgrade_request
from gridhold_server.net.link import framed
from gridhold_server.net.turns import FRAMES_PER_TURN
from gridhold_shared.codec import encode
from gridhold_shared.requests import MAX_REQUEST_BYTES, Chat, Fetch, Hello, Ping
from tests.net.rig import eventually

PING = encode(Ping(nonce=7))
PONG = {"type": "pong", "nonce": 7}


def part(opcode, data, *, last=False):
    return Frame(opcode, data, last).serialize(mask=True)


BAD = {
    "not msgpack": (masked(b"\xc1"), "one flat msgpack map"),
    "empty": (masked(b""), "one flat msgpack map"),
    "no type": (masked(msgpack.packb({"kind": "fly"})), "no known 'type'"),
    "text": (masked(b"{}", Opcode.TEXT), "not text"),
    "as long as allowed": (masked(bytes(MAX_REQUEST_BYTES)), "one flat msgpack map"),
    "oversized": (masked(bytes(MAX_REQUEST_BYTES + 1)), "at most 2048 bytes"),
    "a header that promises exabytes": (b"\x82\xff" + b"\x7f" * 8, "at most 2048 bytes"),
    "oversized in fragments": (part(Opcode.BINARY, bytes(1500)) + part(Opcode.CONT, bytes(1500)), "at most 2048 bytes"),
    "unmasked": (Frame(Opcode.BINARY, PING).serialize(mask=False), "not a valid WebSocket frame"),
    "a reserved bit": (b"\xc2" + masked(PING)[1:], "not a valid WebSocket frame"),
    "a stray continuation": (masked(PING, Opcode.CONT), "not a valid WebSocket frame"),
    "a message inside another": (part(Opcode.BINARY, b"") + masked(PING), "not a valid WebSocket frame"),
}


def test_bad_input_costs_only_its_sender_who_is_told_why(rig):
    bystander = rig.join()
    for what, (data, expected) in BAD.items():
        sender = rig.join()
        sender.send(data)
        code, reason = sender.goodbye()
        assert (code, expected in reason, sender.read_frame()[0]) == ("bad_message", True, Opcode.CLOSE), what
        assert not sender.read_to_end()
    assert bystander.is_served()
    assert rig.drops == {"bad_message": len(BAD)}


def test_generated_bad_messages_are_all_refused_without_an_error(rig, caplog):
    for data in islice(bad_frames(Random(5)), 30):
        sender = rig.upgrade()
        sender.send(data)
        assert sender.goodbye()[0] in ("bad_message", "version")
    assert not caplog.records


def test_a_client_of_another_version_is_told_so(rig):
    peer = rig.upgrade()
    peer.send(masked(msgpack.packb({"type": "hello", "version": 99, "new": 1})))
    code, reason = peer.goodbye()
    assert code == "version" and "version 99" in reason


def test_a_bug_in_a_handler_drops_only_the_sender(rig, caplog):
    sender, bystander = rig.join(), rig.join()
    sender.say(Chat(text="hi"))
    assert sender.goodbye() == ("bad_message", "The server could not handle that message.")
    assert bystander.is_served() and "a bug" in caplog.text


def test_a_fragmented_message_is_put_together_around_a_ping(rig):
    peer = rig.join()
    peer.send(part(Opcode.BINARY, PING[:3]) + masked(b"hi", Opcode.PING) + part(Opcode.CONT, PING[3:], last=True))
    assert peer.read_frame() == (Opcode.PONG, b"hi")
    assert peer.hear() == PONG and peer.is_served()


def test_the_stream_may_be_cut_anywhere(rig):
    peer, long_hello = rig.connect(), masked(encode(Hello(token="t" * 128)))
    for byte in upgrade_request() + long_hello + masked(PING):
        peer.send(bytes([byte]))
        rig.call(int)  # so that the server reads each byte by itself
    assert (peer.read_status(), peer.hear()) == (101, PONG)


def test_messages_may_come_with_the_handshake(rig):
    peer = rig.connect()
    peer.send(upgrade_request() + masked(PING) * 2)
    assert (peer.read_status(), peer.hear(), peer.hear()) == (101, PONG, PONG)


@pytest.mark.parametrize("frame", [masked(PING), masked(b"", Opcode.PONG), part(Opcode.CONT, b"")], ids=range(3))
def test_a_flood_of_any_frame_is_cut_off(listen, frame):
    rig = listen(messages_per_second=1, message_burst=20)
    peer = rig.join()
    peer.send((part(Opcode.BINARY, b"") if frame[0] == Opcode.CONT else b"") + frame * 3000)
    assert peer.goodbye()[0] == "flood"


def test_a_burst_within_the_limit_is_served_and_downloads_do_not_count(listen):
    peer = listen(messages_per_second=1, message_burst=30).join()
    peer.send(masked(encode(Fetch(hash="0" * 64))) * 32 + masked(PING) * 15)
    assert [peer.hear() for _ in range(15)] == [PONG] * 15


def test_a_burst_is_taken_in_turns_so_that_the_tick_gets_in_between(rig):
    peer, echo, order = rig.join(), rig.echoes[0], []

    def receive(request):
        order.append("message")
        rig.loop.call_soon(order.append, "other work")

    echo.receive = receive
    peer.send(masked(PING) * 50)
    eventually(lambda: len(order) == 100)
    assert order.index("other work") == FRAMES_PER_TURN
    del echo.receive
    assert peer.is_served()


def test_a_refused_client_that_goes_on_sending_is_cut_off(listen):
    rig = listen(goodbye_seconds=600)
    peer = rig.join()
    with pytest.raises(OSError) as raised:
        for _ in range(1000):
            peer.send(b"\xff" * 65536)
    assert not isinstance(raised.value, TimeoutError) and rig.drops == {"bad_message": 1}


def test_a_polite_close_is_answered_and_is_no_drop(rig):
    peer = rig.join()
    peer.send(masked(b"\x03\xe8", Opcode.CLOSE))
    assert peer.read_frame() == (Opcode.CLOSE, b"\x03\xe8")
    eventually(lambda: rig.echoes[0].closings)
    assert not rig.drops


def test_each_stage_has_a_deadline(listen):
    rig = listen(hello_seconds=100, login_seconds=200, silence_seconds=300)
    unfinished, mute, logging_in, playing = rig.tcp(), rig.upgrade(), rig.upgrade(), rig.join()
    logging_in.say(Hello(name="Slow"))
    assert logging_in.is_served()
    rig.skip(101)
    assert not unfinished.read_to_end() and mute.goodbye()[0] == "too_slow" and logging_in.is_served()
    rig.skip(201)
    assert logging_in.goodbye() == ("too_slow", "Logging in took too long.") and playing.is_served()
    rig.skip(301)
    assert playing.goodbye() == ("too_slow", "Nothing came from your client for 300 seconds.")
    rig.skip(3)  # none of them has closed its socket
    eventually(lambda: not rig.listener.connections)


def fill(rig, link, backlog_bytes):
    """Until the kernel takes no more."""
    while rig.call(lambda: link.backlog_bytes) < backlog_bytes:
        rig.call(link.write, framed(bytes(50_000)))


def test_a_client_that_stops_reading_is_dropped_at_the_size_limit(listen):
    rig = listen(send_buffer_bytes=100_000)
    _, bystander, link, backlogs = rig.join(), rig.join(), rig.echoes[0].link, []
    while not rig.drops and len(backlogs) < 1000:
        backlogs.append(rig.call(lambda: link.write(framed(bytes(20_000))) or link.backlog_bytes))
    assert rig.drops == {"too_slow": 1} and max(backlogs) <= 100_000 and bystander.is_served()


def test_a_backlog_that_nobody_reads_is_dropped_in_time(listen):
    rig = listen(stall_seconds=100, silence_seconds=1000)
    rig.join()
    fill(rig, rig.echoes[0].link, 500_000)
    rig.skip(0)
    rig.skip(99)
    assert not rig.drops
    eventually(lambda: rig.skip(0) or rig.skip(300) or rig.drops == {"too_slow": 1})


def test_a_slow_reader_stays_for_as_long_as_it_reads(listen):
    rig = listen(stall_seconds=100, silence_seconds=1000)
    peer, link = rig.join(), rig.echoes[0].link
    for seconds in (0, 200, 400):
        fill(rig, link, 900_000)
        while rig.call(lambda: link.backlog_bytes) > 700_000:
            peer.read(10_000)
        rig.skip(seconds)
    assert not rig.drops


def test_a_half_closed_socket_with_a_backlog_does_not_stay(rig):
    peer, link = rig.join(), rig.echoes[0].link
    fill(rig, link, 500_000)
    peer.socket.shutdown(socket.SHUT_WR)
    eventually(lambda: rig.echoes[0].closings)
    rig.call(link.write, framed(b"late"))
    rig.skip(3)
    eventually(lambda: not rig.listener.connections)


def test_writing_to_a_client_that_has_gone_does_no_harm(rig):
    peer, link = rig.join(), rig.echoes[0].link
    rig.call(lambda: [peer.socket.close(), *(link.write(framed(b"x")) for _ in range(4))])
    eventually(lambda: not rig.listener.connections)
    rig.call(link.write, framed(b"x"))
    assert link.backlog_bytes == 0


def test_a_connection_is_freed_without_the_garbage_collector(rig, request):
    gc.disable()
    request.addfinalizer(gc.enable)
    peer, echo = rig.join(), rig.echoes[0]
    parts, echo.link = [weakref.ref(echo.link), weakref.ref(echo.link._websocket)], None
    peer.socket.close()
    eventually(lambda: not any(part() for part in parts))


def test_small_frames_are_not_held_back_by_the_kernel(rig):
    rig.join()
    raw = rig.echoes[0].link._outlet._transport.get_extra_info("socket")
    assert raw.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_what_is_held_goes_first_and_once(rig):
    peer, link = rig.join(), rig.echoes[-1].link
    rig.call(lambda: [link.hold(framed(msgpack.packb([tick]))) for tick in (1, 2)])
    peer.say(Ping(nonce=7))
    assert [peer.hear() for _ in range(3)] == [[1], [2], PONG]
    rig.call(lambda: (link.flush(), link.hold(framed(msgpack.packb([3]))), link.flush()))
    assert peer.hear() == [3] and peer.is_served()
