import unicodedata

import pygame
import pygame.freetype
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from gridhold_client.window.ui import font
from gridhold_client.window.ui.runs import runs_of
from gridhold_client.window.ui.typefaces import KOREAN_FONTS, font_with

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
    if not pygame.font.match_font(KOREAN_FONTS):
        pytest.skip("needs a Korean font, such as Debian's fonts-nanum")
    assert pixels("한") != pixels("글")


def test_a_long_line_is_shortened_to_fit():
    short = font.shorten("The quick brown fox", 50, 2)
    assert short.startswith("The") and short.endswith("…") and font.width(short, 2) <= 50


def installed_with(chars):
    """By FreeType's own account."""
    pygame.freetype.init()
    fonts = (pygame.freetype.Font(pygame.font.match_font(name, bold=True), 12) for name in pygame.font.get_fonts())
    return any(each.scalable and all(each.get_metrics(chars)) for each in fonts)


@pytest.mark.parametrize("chars", ["★♥→①", "ệộứ", "ㅠㅋ", "שלם", "ぁア"])
def test_a_glyph_is_drawn_by_whichever_installed_font_has_it(chars):
    if not installed_with(chars):
        pytest.skip("needs fonts, such as Debian's fonts-dejavu-core and fonts-nanum")
    assert len({pixels(char) for char in chars + "\U0003134a"}) == len(chars) + 1


def test_a_font_is_chosen_only_for_what_it_has():
    pygame.freetype.init()
    for char in map(chr, range(0xA1, 0xD7FF, 97)):
        if path := font_with(char):
            chosen = pygame.freetype.Font(path, 12)
            assert not chosen.scalable or chosen.get_metrics(char) != [None]


def test_the_jamo_of_a_name_are_drawn_as_they_were_typed():
    assert pixels(unicodedata.normalize("NFKC", "ㅠㅠㅋ")) == pixels("ㅠㅠㅋ")


def test_marks_that_do_not_compose_are_drawn_but_not_piled_up():
    assert [run.text for run in runs_of("नमस्ते", "")] == ["नमस्ते"]
    assert pixels("x" + "\u0301" * 199) == pixels("x" + "\u0301" * 5) != pixels("x")


def test_right_to_left_words_are_laid_out_from_the_right():
    assert "|".join(run.text for run in runs_of("a: אב 12 גד b", "a: 12b")) == "a:| |גד| |12| |אב| |b"


def test_arabic_letters_are_joined():
    if not pygame.font.match_font("dejavusans"):  # a fallback font may have the letters, but not their joined forms
        pytest.skip("needs an Arabic font, such as Debian's fonts-dejavu-core")
    assert font.width("ببب", 4) < font.width("ب\u200cب\u200cب", 4)


def test_the_pixel_font_needs_no_search_of_the_installed_ones(monkeypatch):
    monkeypatch.setattr(pygame.font, "get_fonts", None)
    font_with.cache_clear()
    assert font.render("Lv 7 · Gold: 12…", WHITE, 5).width and not font_with.cache_info().misses


def test_line_breaks_are_kept_and_a_cut_is_shown():
    assert font.wrap("one\n\ntwo", 99, 2) == ("one", "", "two")
    assert font.wrap_within("one\ntwo\nthree", 99, 2, 2) == ("one", "two…")
    assert pixels("one\ntwo") == pixels("one two")


def test_a_large_letter_of_an_installed_font_has_a_thin_outline():
    bare, outlined = (font.render("Ж", (255, 255, 255), 12, outline).get_bounding_rect() for outline in (False, True))
    assert 0 < outlined.height - bare.height < 12
