import pytest
from pygame import Rect

from gridhold_client.window import require_display
from gridhold_client.window.ui.canvas import Canvas
from tests.client.conftest import listen, server
from tests.window.seat import Seat

__all__ = ["listen", "server"]


@pytest.fixture(autouse=True)
def display(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDHOLD_CACHE", str(tmp_path))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    require_display()


@pytest.fixture
async def empty_seat(server):
    """At the login screen."""
    seat = Seat(server)
    yield seat
    await seat.app.close()


@pytest.fixture
async def seat(empty_seat):
    """Playing, at 5, 5 of an open field."""
    await empty_seat.join()
    return empty_seat


@pytest.fixture
def words(monkeypatch):
    """Gives the text that a seat's panels show in their next frame."""
    drawn, draw = [], Canvas.text

    def spy(canvas, text, *where, **style):
        drawn.append(text)
        draw(canvas, text, *where, **style)

    def read(seat):
        drawn.clear()
        seat.frame()
        return " ".join(drawn)

    monkeypatch.setattr(Canvas, "text", spy)
    return read


@pytest.fixture
def places(monkeypatch):
    """Gives where each text of a seat's next frame is."""
    drawn, draw = {}, Canvas.text

    def spy(canvas, text, x, y, colour=(0, 0, 0), align="left", **style):
        width = canvas.width(text)
        drawn[text] = Rect(x - {"left": 0, "centre": width // 2, "right": width}[align], y, width, 9)
        draw(canvas, text, x, y, colour, align, **style)

    def read(seat):
        drawn.clear()
        seat.frame()
        return drawn

    monkeypatch.setattr(Canvas, "text", spy)
    return read
