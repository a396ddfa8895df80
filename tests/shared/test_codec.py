import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridhold_shared.codec import BadMessage, WrongVersion, decode_message, decode_request, encode
from gridhold_shared.messages import Goodbye
from gridhold_shared.requests import Hello, Step

STEP = {"type": "step", "seq": 1, "direction": 2}


def test_the_bytes_of_a_step_and_of_a_goodbye_are_fixed():
    assert encode(Step(seq=1, direction=2)) == b"\x84\xa3seq\x01\xa4zone\xc0\xa4type\xa4step\xa9direction\x02"
    goodbye = b"\x85\xa4type\xa7goodbye\xa4code\xa7version\xa6reason\xa2no\xa3url\xa0\xa5token\xa0"
    assert encode(Goodbye(code="version", reason="no")) == goodbye


@pytest.mark.parametrize(
    "change",
    [
        {"direction": True},
        {"direction": 2.0},
        {"direction": float("nan")},
        {"direction": 8},
        {"seq": 2**64 - 1},
        {"seq": 0},
        {"seq": msgpack.Timestamp(1)},
        {"type": None},
        {"extra": 1, "direction": 8},
        {"type": "fly", "seq": 0},
        {"type": "x" * 65},
        {"\x1b[2J": 1},
        {b"bytes": 1},
        {1: 1},
    ],
)
def test_a_request_with_anything_odd_is_refused(change):
    with pytest.raises(BadMessage):
        decode_request(msgpack.packb(STEP | change))


@pytest.mark.parametrize("data", [b"", b"\xc1", b"\x01\x02", b"\x91" * 1000 + b"\x01", b"\x81\xa1a" * 600 + b"\x01"])
def test_bytes_that_are_not_a_request_are_refused(data):
    with pytest.raises(BadMessage):
        decode_request(data)


@given(st.binary(max_size=64))
def test_random_bytes_are_refused_as_bad_messages(data):
    with pytest.raises(BadMessage):
        decode_request(data)


@pytest.mark.parametrize("version", [0, 1, 3, True, "2", None])
def test_another_version_is_told_so_whatever_else_its_hello_holds(version):
    with pytest.raises(WrongVersion, match="speaks protocol version 2"):
        decode_request(msgpack.packb({"type": "hello", "version": version, "features": ["new", {"nested": 1}]}))


def test_neither_an_error_nor_a_repr_repeats_a_password():
    with pytest.raises(BadMessage) as refusal:
        decode_request(msgpack.packb({"type": "hello", "version": 2, "password": "hunter2" * 30}))
    assert "hunter2" not in str(refusal.value) + repr(Hello(password="hunter2"))


def test_a_client_ignores_keys_that_it_does_not_know():
    assert decode_message(msgpack.packb({"type": "pong", "nonce": 3, "new": 1})).nonce == 3
