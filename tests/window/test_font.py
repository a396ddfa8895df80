import pygame
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gridhold_client.window.ui import font

WHITE = (255, 255, 255)


def pixels(text):
    return pygame.image.tobytes(font.render(text, WHITE, 2), "RGBA")


@given(st.text(st.characters(exclude_categories=())))
@example("\0")
@example("\u200b")
@example("\ud800")
@example("\u3164 \u115f \u1160 \u1161")
@example("e" + "\u0301" * 500)
@example("\ufdfd" * 100_000)
@example("😀 \u202e مرحبا")
def test_any_text_can_be_drawn(text):
    assert font.render(text, WHITE, 2, True).height == 2 * font.LINE


@given(st.text("aW가é \n", max_size=120))
def test_wrapping_keeps_every_letter_within_the_limit(text):
    lines = font.wrap(text, 40, 2)
    assert "".join("".join(lines).split()) == "".join(text.split())
    assert all(font.width(line, 2) <= 40 for line in lines)


def test_every_ascii_character_has_a_picture_of_its_own():
    characters = [chr(code) for code in range(32, 127)]
    assert len({pixels(character) for character in characters}) == len(characters)


def test_hangul_is_drawn_as_letters_and_not_as_boxes():
    pygame.font.init()
    if not pygame.font.match_font(font.KOREAN_FONTS):
        pytest.skip("needs a Korean font, such as Debian's fonts-nanum")
    assert pixels("한") != pixels("글")


def test_a_long_line_is_shortened_to_fit():
    short = font.shorten("The quick brown fox", 50, 2)
    assert short.startswith("The") and short.endswith("…") and font.width(short, 2) <= 50
