import pytest

from gridhold_client.window.language_switch import usual_language
from gridhold_client.window.ui import font
from gridhold_client.window.ui.reading import read_in
from gridhold_shared.messages import ChatLine
from gridhold_shared.requests import SetLanguage


@pytest.fixture
def drawn(monkeypatch, tmp_path):
    monkeypatch.setenv("GRIDHOLD_DATA", str(tmp_path))
    texts, render = set(), font.render
    monkeypatch.setattr(font, "render", lambda text, *style: texts.add(text) or render(text, *style))
    yield texts
    read_in("")


async def test_the_login_screen_switches_and_the_choice_is_sent_and_remembered(drawn, empty_seat):
    empty_seat.click("English")
    assert {"게스트로 시작", "이름"} <= drawn and usual_language() == "ko"
    empty_seat.click("Play as a guest")
    assert empty_seat.game.client.language == "ko"


async def test_the_settings_switch_during_play_and_leave_players_words_alone(drawn, seat):
    seat.press("O")
    seat.click("English")
    await seat.tell(ChatLine(channel="world", sender="Bag", text="Settings {n}"))
    assert await seat.requests() == [SetLanguage(language="ko")]
    assert {"설정", "가방", "[전체] Bag: Settings {n}"} <= drawn


def test_the_default_is_the_systems_language(drawn, monkeypatch):
    monkeypatch.setattr("pygame.system.get_pref_locales", lambda: [{"language": "ko", "country": "KR"}])
    assert usual_language() == "ko-KR"
