import hashlib
import os
import random
from types import SimpleNamespace

import pytest

from gridhold_client import Mirror
from gridhold_client.assets import Assets
from gridhold_client.fetching import MAX_ASSET_BYTES, Cache
from gridhold_shared.messages import Chart, Piece
from gridhold_shared.requests import PIECE_BYTES
from gridhold_shared.scenes import pack_part, unpack_part
from tests.client.fakes import scene

BIG, SMALL = random.Random(1).randbytes(12 * PIECE_BYTES + 5), b"a sprite"


def digest(data):
    return hashlib.sha256(data).hexdigest()


class Download:
    def __init__(self, *files):
        self.asked, self.served = [], 0
        self.client = SimpleNamespace(mirror=Mirror(), hooks=[], connections=1, send=self.asked.append)
        self.assets = Assets(self.client)
        self.show(*files)

    def show(self, *files):
        self.files = {digest(data): data for data in files}
        self.tell(scene(assets={name: len(data) for name, data in self.files.items()}))

    def tell(self, message):
        self.client.mirror.apply(message)
        self.client.hooks[0](message)

    def serve(self, pieces=1000):
        while self.asked and pieces:
            assert len(self.asked) <= 8
            fetch, pieces, self.served = self.asked.pop(0), pieces - 1, self.served + 1
            data = self.files.get(fetch.hash, b"")[fetch.offset :][:PIECE_BYTES]
            self.tell(Piece(hash=fetch.hash, offset=fetch.offset, data=data))
        return self


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDHOLD_CACHE", str(tmp_path))
    return tmp_path / "assets"


def test_assets_are_fetched_with_progress():
    download = Download(BIG, SMALL, b"").serve(6)
    assert not download.assets.ready and download.assets.progress == pytest.approx(0.5, abs=0.01)
    assets = download.serve().assets
    assert assets.ready and assets.progress == 1
    assert [assets.read(digest(data)) for data in (BIG, SMALL, b"")] == [BIG, SMALL, b""]


def test_only_a_corrupt_file_of_the_cache_is_fetched_again(cache):
    Download(BIG, SMALL).serve()
    (cache / digest(SMALL)).write_bytes(SMALL.upper())
    assert Download(BIG, SMALL).serve().served == 1
    assert Download(BIG, SMALL).assets.ready
    assert sorted(os.listdir(cache)) == sorted([digest(BIG), digest(SMALL)])  # noqa: PTH208


def test_a_cache_that_cannot_be_written_is_no_error(cache):
    cache.write_text("a file where the folder should be")
    assert Download(SMALL).serve().assets.read(digest(SMALL)) == SMALL


@pytest.mark.parametrize("wrong", [SMALL.upper(), SMALL * 2, b""])
def test_wrong_bytes_are_reported_and_not_kept(cache, wrong):
    download = Download(SMALL)
    download.files[digest(SMALL)] = wrong
    assets = download.serve().assets
    assert assets.error and not assets.ready and not cache.exists()


def test_a_reload_that_replaces_an_asset_midway_is_survived():
    download = Download(BIG).serve(2)
    download.show(BIG[::-1])
    assert download.serve().assets.ready


def test_a_reload_or_a_new_connection_goes_on_where_the_download_was():
    download = Download(BIG).serve(2)
    download.show(BIG, SMALL)
    download.serve(2).asked.clear()
    download.client.connections += 1
    download.show(BIG, SMALL)
    assert download.serve().assets.ready and download.served == 14


@pytest.mark.parametrize("sizes", [[MAX_ASSET_BYTES + 1], [-1], [MAX_ASSET_BYTES] * 5])
def test_art_past_the_limits_is_not_fetched(sizes):
    download = Download()
    download.tell(scene(assets={digest(bytes(n)): size for n, size in enumerate(sizes)}))
    assert "too large" in download.assets.error and not download.asked


@pytest.mark.parametrize("name", ["../outside", "0" * 64 + "\n", "/" + "0" * 63])
def test_a_name_that_is_not_a_hash_never_reaches_the_cache(name):
    with pytest.raises(ValueError, match="assets"):
        unpack_part(Chart, pack_part(scene(assets={name: 1})))


def test_trimming_deletes_the_oldest_assets_and_nothing_else(cache):
    for age, data in enumerate([b"new", b"old"]):
        Cache().save(data)
        os.utime(cache / digest(data), (0, 100 - age))
    (cache / "notes.txt").write_text("not ours")
    Cache().trim(keep_bytes=4)
    assert {path.name for path in cache.iterdir()} == {digest(b"new"), "notes.txt"}
