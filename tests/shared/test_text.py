import unicodedata

import pytest

from gridhold_shared.text import MAX_MARKS, clean_name, name_key, printable, printable_lines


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


@pytest.mark.parametrize("name", ["नमस्ते", "สวัสดี", "น้ำ", "தமிழ்", "বাংলা", "မြန်မာ", "ខ្មែរ", "مُحَمَّد", "Ẹ́kọ́", "ㅠㅠ"])
def test_names_in_scripts_that_write_with_marks_are_accepted(name):
    assert clean_name(name) == unicodedata.normalize("NFKC", name)


@pytest.mark.parametrize(
    "name",
    [
        "\u0301mina",
        "mina_\u0301",
        "mina\ufe0f",
        "mi\u034fna",
        "mi\u0307na",
        "mina\u0e31",
        "mina\u20dd",
        "ខ\u17b4ខ",
        "สวั\u0e31สดี",
        "नम\u200dन",
        "xx" + "\u0300\u0301" * 4,
    ],
)
def test_marks_that_hide_pile_up_or_belong_to_no_letter_are_refused_in_names(name):
    with pytest.raises(ValueError, match="A name"):
        clean_name(name)


def test_stored_keys_of_names_stay_as_they_are():
    keys = {"Straße": "strasse", "ㅠㅠ": "\u1172\u1172", "İz": "i\u0307z", "Ａ-①": "a-1", "홍길동": "홍길동"}
    assert {name: name_key(clean_name(name)) for name in keys} == keys


@pytest.mark.parametrize(
    "text", ["می\u200cخواهم", "👩\u200d👩\u200d👧", "❤\ufe0f\u200d🔥", "ශ්\u200dරී", "അവന്\u200d", "လွှို့", "\U0001fae9"]
)
def test_printable_keeps_what_is_part_of_the_spelling(text):
    assert printable(text) == text


def test_printable_drops_joiners_that_only_hide_and_keeps_wide_spaces_as_spaces():
    assert printable("\u200cad\u200dmin\u3000é\u200d\u200c\u200d\u00a0\u200d") == "admin é\u200d"
    assert printable("\u200d\u200c \u2066\x9b\ud800\U000e0041") == ""


@pytest.mark.parametrize("pile", ["\u0301", "\u0301\u200d", "\u0301\x00", "\u0301\u20dd"])
def test_a_pile_of_accents_is_cut_down(pile):
    text = printable(f"x{pile * 199}y")
    assert sum(unicodedata.category(char).startswith("M") for char in text) == MAX_MARKS
    assert text.endswith("y")


def test_printable_lines_keeps_line_breaks_and_one_empty_line():
    assert printable_lines("\n one \x1b\r\ntwo\r\n \r\n\x00\n\nthree\rfour\u202e\n") == "one\ntwo\n\nthree\nfour"
