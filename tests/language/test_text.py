import copy
import json

import pytest

from gridhold_shared.language import Text, from_data, joined, listed, reshaped, to_data, verbatim
from gridhold_shared.phrasebooks import read_phrasebook
from gridhold_shared.translation import Language, nearest, tidy_tag
from tests.language.kit import po


def language(entries, tag="ko"):
    book, mistakes = read_phrasebook(po(entries), tag)
    assert not mistakes
    return Language(tag, book)


@pytest.mark.parametrize(
    ("word", "forms"),
    [
        *(
            (word, "을 이 은 과 아 이라고 으로")
            for word in ("검", "10", "3", "ann", "Bob", "Jack", "King", "GM", "검(+2)")
        ),
        *((word, "를 가 는 와 야 라고 로") for word in ("투구", "2", "mina", "Alice", "HP", "Peter", "50%", "나무!")),
        *((word, "을 이 은 과 아 이라고 로") for word in ("물", "1", "7", "Paul", "Kyle", "URL")),
        ("\u1100\u1165\u11b7", "을 이 은 과 아 이라고 으로"),
        ("劍", "을(를) 이(가) 은(는) 과(와) 아(야) (이)라고 (으)로"),
    ],
)
@pytest.mark.parametrize(
    "written",
    [
        "을(를) 이(가) 은(는) 과(와) 아(야) (이)라고 (으)로",
        "를 가 는 와 야 라고 로",
        "을/를 (이)가 는(은) 와/과 아 이라고 으로/로",
    ],
)
def test_a_particle_follows_the_word_however_it_was_written(word, forms, written):
    sentence = Text(" ".join(f"{{word}}{particle}" for particle in written.split()), word=word)
    assert sentence == " ".join(word + form for form in forms.split())


def test_a_word_that_only_begins_like_a_particle_is_left_alone():
    assert Text("{n}가지 {n}은화 '{word}'를", n=3, word="검") == "3가지 3은화 '검'을"


def test_only_arguments_that_are_texts_are_translated():
    korean = language({"Bank": "은행", "{a} at {b}": "{b}의 {a}"})
    assert korean(Text("{a} at {b}", a="Bank", b=Text("Bank"))) == "은행의 Bank"
    assert (korean("Bank"), korean(verbatim("Bank")), korean(verbatim("{a} {0}"))) == ("은행", "Bank", "{a} {0}")
    assert korean(listed([Text("Bank"), "Bank", ""])) == "은행, Bank"


def test_plurals_follow_the_readers_language():
    russian = language({("{n} pelt", "{n} pelts"): ["{n} шкура", "{n} шкуры", "{n} шкур"]}, "ru")
    pelts = {n: Text.plural("{n} pelt", "{n} pelts", n=n) for n in (1, 3, 11, 1021)}
    assert [*map(russian, pelts.values())] == ["1 шкура", "3 шкуры", "11 шкур", "1021 шкура"]
    assert [*pelts.values()] == ["1 pelt", "3 pelts", "11 pelts", "1021 pelts"]


def test_a_translation_keeps_the_format_of_its_source():
    assert language({"{n:,} gold": "{n}골드"})(Text("{n:,} gold", n=1200)) == "1,200골드"


@pytest.mark.parametrize(
    "translation", ["{name.__class__}", "{name:>99999999}", "{name!r}", "{0}", "{이름}", "{name", "안녕"]
)
def test_a_translation_with_other_placeholders_is_never_used(translation):
    book, mistakes = read_phrasebook(po({"Hi {name}": translation}), "ko")
    assert not book and len(mistakes) == 1


def test_a_text_outlasts_errors_copies_and_json():
    korean = language({"Sword": "검", "Take {item}": "{item}를 받으세요"})
    text = joined([Text("Take {item}", item=Text("Sword")), "!"], "")
    for kept in (
        str(ValueError(text)),
        copy.deepcopy(text),
        json.loads(json.dumps(to_data(text)), object_hook=from_data),
    ):
        assert (kept, korean(kept)) == ("Take Sword!", "검을 받으세요!")
    assert korean(reshaped(text, lambda it: it[:2])) == "검을"


def test_a_gap_without_its_argument_is_named():
    with pytest.raises(ValueError, match="no count="):
        Text("{count} pelts", n=1)


@pytest.mark.parametrize(
    ("wanted", "found"),
    [("ko-KR", "ko"), ("ko_KR.UTF-8", "ko"), ("pt", "pt"), ("PT_br", "pt-BR"), ("pt-PT", "pt"), ("zh-HK", "zh-TW")],
)
def test_a_regional_tag_finds_the_nearest_language(wanted, found):
    assert nearest(wanted, ["en", "ko", "pt", "pt-BR", "zh-CN", "zh-TW"])[0] == found


def test_what_is_no_tag_finds_nothing():
    assert [tidy_tag(it) for it in ("", "C", "../ko", "korean")] == [""] * 4 and not nearest("../ko", ["ko"])
