import unicodedata

import pytest

from gridhold_shared.text import clean_name, name_key, printable


def test_names_that_differ_in_case_or_unicode_form_have_one_key():
    assert (
        len({name_key(name) for name in ("Mína민", "MÍNA민", "Ｍína민", unicodedata.normalize("NFD", "mína민"))}) == 1
    )


@pytest.mark.parametrize("name", ["", "a", "x" * 17, "two words", "nul\x00", "mina\u200b", "mina\u3164", "[b]x"])
def test_a_name_that_could_mislead_is_refused(name):
    with pytest.raises(ValueError, match="A name"):
        clean_name(name)


def test_printable_keeps_korean_and_drops_what_would_steer_a_terminal():
    assert printable(" 안녕\t\x1b[2J\u202e하세요\r\n") == "안녕 [2J하세요"
