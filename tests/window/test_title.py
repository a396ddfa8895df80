import asyncio
import io

import pygame
import pytest

from gridhold_client import Address
from gridhold_client.cover import Cover, fetch_cover
from gridhold_client.page_files import page_files
from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_server.net import tls
from tests.worlds import write_world


def picture(size, colour, name="it.png"):
    surface, file = pygame.Surface(size), io.BytesIO()
    surface.fill(colour)
    pygame.image.save(surface, file, name)
    return file.getvalue()


@pytest.mark.parametrize("secure", [False, True])
async def test_a_server_gives_its_worlds_cover_before_anyone_joins(tmp_path, secure):
    own = Cover("Tin Moon", picture((8, 8), "red"), picture((90, 60), "blue", "it.jpg"))
    world = write_world(tmp_path / "world", {"world.toml": 'id = "test"\ntitle = "Tin Moon"'})
    (world / "art").mkdir()
    (world / "art" / "world_icon.png").write_bytes(own.icon)
    (world / "art" / "world_cover.jpg").write_bytes(own.picture)
    certificate = tls.kept_certificate(tmp_path) if secure else None
    async with serving(Settings(world, port=0, db="sqlite://", cert=certificate, page=page_files())) as server:
        assert await asyncio.to_thread(fetch_cover, Address.parse(server.url)) == own
        if secure:
            assert await asyncio.to_thread(fetch_cover, Address.parse(server.url[:-64] + "0" * 64)) is None


@pytest.mark.parametrize("size", [(3, 1), (100, 900), (2000, 700)])
async def test_the_login_screen_is_the_worlds_own(empty_seat, words, size):
    empty_seat.app.title_screen.show(Cover("Tin Moon", picture((8, 8), "red"), picture(size, "blue")))
    assert "Tin Moon" in words(empty_seat) and empty_seat.app.title == "Tin Moon"
    assert {empty_seat.surface.get_at(corner).b > 250 for corner in ((0, 0), (1279, 719))} == {True}
    assert empty_seat.app.title_screen.icon.get_at((9, 9)) == pygame.Color("red")


async def test_a_cover_that_is_no_picture_leaves_the_title(empty_seat, words):
    empty_seat.app.title_screen.show(Cover("Tin Moon", b"", b"nonsense"))
    assert "Tin Moon" in words(empty_seat)
