import pytest
from websockets.frames import Frame, Opcode

from gridhold_server.net.link import framed, payload_bytes


@pytest.mark.parametrize("size", [0, 125, 126, 65535, 65536])
def test_frames_are_those_of_the_library_at_each_change_of_header(size):
    frame = framed(bytes(size))
    assert frame == Frame(Opcode.BINARY, bytes(size)).serialize(mask=False)
    assert payload_bytes([frame]) == size
