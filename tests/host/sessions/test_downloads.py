import hashlib

from gridhold_shared.messages import Piece
from gridhold_shared.requests import Fetch


def test_a_sprite_is_fetched_by_its_hash(rig):
    client = rig.join()
    wanted = client.mirror.scene.sprites["player"]
    client.send(Fetch(hash=wanted))
    assert hashlib.sha256(client.of(Piece)[0].data).hexdigest() == wanted


def test_no_other_file_of_the_world_can_be_fetched(rig):
    client = rig.join()
    for data in rig.world.files.values():
        client.send(Fetch(hash=hashlib.sha256(data).hexdigest()))
    assert {piece.data for piece in client.of(Piece)} == {b""}


def test_asking_for_too_much_at_once_is_a_flood(rig):
    client = rig.join()
    for _ in range(40):
        client.send(Fetch(hash="0" * 64), seconds=0)
    rig.run()
    assert client.goodbye.code == "flood"


def test_downloading_the_world_over_and_over_is_a_flood(rig):
    client = rig.join()
    for _ in range(1000):
        client.send(Fetch(hash=client.mirror.scene.sprites["player"]), seconds=0.05)
        if client.goodbye:
            break
    assert "times over" in client.goodbye.reason
