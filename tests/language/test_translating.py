import ast
import unicodedata
from textwrap import dedent

import pytest
from typer.testing import CliRunner

from gridhold_cli.main import app
from gridhold_server.content.loader import load_world
from gridhold_server.content.po_files import sentences_in
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.content.sentences import Scan
from gridhold_shared.errors import GridholdError
from gridhold_shared.phrasebooks import read_phrasebook
from gridhold_shared.translation import tidy_tag
from tests.language.kit import hermitage, po


def translate(world, *arguments):
    return CliRunner().invoke(app, ["translate", str(world), *arguments], catch_exceptions=False).output


def sources(world, name="ko"):
    return {it.source for it in sentences_in(world / f"text/{name}.po", name)}


def scan(code):
    return Scan(ast.parse(dedent(code)))


def test_it_finds_a_worlds_own_text_and_nothing_that_it_inherits(tmp_path):
    sign = '<property name="title" value="Old &amp; worn"/><property name="data.words" value="Keep out."/>'
    files = {
        "items/ruby.toml": 'description = "It says \\"red\\"."\nslot = "ring"',
        "monsters/cave_rat.toml": 'extends = "brawler"',
        "effects/burn.toml": 'title = "On fire"\ndamage = 1',
        "classes/thief.toml": 'description = "Quick."',
        "brains/loud.py": "from gridhold_server import brain\n@brain\nasync def loud(me):\n    me.say('boo')\n",
        "maps/cave.tmx": f"""<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
            <objectgroup><object id="1" type="chest" name="sign" x="0" y="0"><properties>{sign}</properties></object>
            </objectgroup></map>""",
    }
    manifest = 'title = "My world"\nstart = "room"\n[stats]\nluck = 1\n[player]\nslots = ["ring"]\nclasses = ["thief"]'
    translate(hermitage(tmp_path, 'await player.tell("Hello.")', files, manifest), "ko")
    assert sources(tmp_path) == {
        *("My world", "Room", "Cave", "Hermit", "Luck", "ring", "Ruby", 'It says "red".', "Cave rat", "On fire"),
        *("Thief", "Quick.", "boo", "Old & worn", "Keep out.", "Hello."),
    }


def test_it_keeps_translations_comments_and_those_whose_source_comes_back(tmp_path):
    path, both = tmp_path / "text/ko.po", 'await player.ask("Ready?", "Yes")'
    hermitage(tmp_path, both, {"text/ko.po": "# Polite\n" + po({"Ready?": "준비됐나요?", "Yes": "네"})})
    assert "5 texts, 3 to translate" in translate(tmp_path, "ko")
    first = path.read_bytes()
    assert "1 whose source has gone" in translate(hermitage(tmp_path, 'await player.tell("Ready?")'), "KO")
    translate(hermitage(tmp_path, both), "ko")
    assert path.read_bytes() == first and b"# Polite" in first
    assert load_world(tmp_path).edition("ko").language("Yes") == "네"


def test_a_world_can_translate_the_engine_into_a_language_that_it_lacks(tmp_path):
    translate(hermitage(tmp_path, "pass"), "fr", "--engine")
    assert {"Received {item}.", "Health potion"} <= sources(tmp_path, "fr") and "Play as a guest" not in sources(
        tmp_path, "fr"
    )
    path = tmp_path / "text/fr.po"
    path.write_text(path.read_text("utf-8").replace('"Gold"\nmsgstr ""', '"Gold"\nmsgstr "Or"'), "utf-8")
    translate(tmp_path, "fr")
    assert load_world(tmp_path).edition("fr").language("Gold") == "Or"


def test_it_leaves_a_catalogue_that_it_cannot_read_as_it_is(tmp_path):
    hermitage(tmp_path, "pass", {"text/ko.po": 'msgid "Room"\nmsgstr "방\n'})
    with pytest.raises(GridholdError, match="line 2"):
        translate(tmp_path, "ko")
    assert (tmp_path / "text/ko.po").read_text("utf-8").endswith('"방\n')


def test_text_is_followed_through_names_tables_and_functions():
    found = scan('''
        TIPS = {"north": "go on"}
        def greet(player, words):
            player.notify(words)
        @command
        async def roll(player):
            """Rolls a die."""
            greet(player, "hi")
            player["Best score"] = 1
            player.set_goal("Main quest", Text.plural("a pelt", "{n} pelts", n=2))
            me.note("Not for players.")
            if await player.ask(TIPS["north"], "ok" if player.has("key") else "안 돼") == "ok":
                return Thing(line="Far away.", kind="cave_rat")
    ''')
    assert {it.source for it in found.sentences} == {
        "go on",
        "Rolls a die.",
        "hi",
        "a pelt",
        "ok",
        "안 돼",
        "Far away.",
    }
    assert not found.flaws


@pytest.mark.parametrize(
    "code",
    [
        'player.notify(f"You have {n} pelts")',
        'line = f"{n} pelts"; player.notify(line)',
        'player.notify("Hello " + player.name)',
        'player.notify("%d pelts" % n)',
        'player.notify("{} pelts".format(n))',
        'player.notify(Text(f"{n}개"))',
        'player.notify(Text("{n} pelts", count=n))',
    ],
)
def test_text_that_cannot_be_translated_is_found(code):
    assert len(scan(code).flaws) == 1


def test_built_names_and_figures_are_no_flaw():
    assert not scan('player[f"slew {name} twice"] = 1; player.notify(f"{a}/{b}"); print(f"Got {a} here")').flaws


def test_an_f_string_is_reported_only_in_a_world_that_has_translations(tmp_path):
    for files, expected in (({}, []), ({"text/ko.po": ""}, [("scripts/hermit.py", "line 5")])):
        load_world(hermitage(tmp_path, 'player.notify(f"Hello {player.name}")', files), problems := Problems())
        assert [(it.file, it.key) for it in problems.warnings] == expected


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "  \r\n").encode(),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: (po({}, "Content-Type: text/plain; charset=CHARSET\n") + "\n" + text.strip()).encode(),
    ],
)
def test_a_catalogue_is_read_as_people_save_it(tmp_path, save):
    (hermitage(tmp_path, "pass") / "Text").mkdir()
    (tmp_path / "Text/KO.PO").write_bytes(save(po({"Room": "방"})))
    assert load_world(tmp_path).edition("ko").language("Room") == "방"


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("ko", po({"Room": "방"}).encode("cp949"), "not UTF-8"),
        ("ko", (po({"Room": "방"}) * 2).encode(), "line 3: This msgid stands twice"),
        ("ko", 'msgid "Room"\nmsgstr “방”'.encode(), "line 2"),
        ("ko", po({}, "Plural-Forms: nplurals=1; plural=open();\n").encode(), "Plural-Forms"),
        ("ko", po({"Hi {name}": "안녕"}).encode(), "lacks the placeholder {name}"),
        ("korean", b"", "such as ko.po"),
    ],
)
def test_a_wrong_catalogue_is_explained(tmp_path, name, data, message):
    (hermitage(tmp_path, "pass") / "text").mkdir()
    (tmp_path / f"text/{name}.po").write_bytes(data)
    with pytest.raises(ContentError, match=message):
        load_world(tmp_path)


def test_a_country_is_taken_for_its_language_and_absurd_plurals_are_refused():
    assert [tidy_tag(tag) for tag in ("KR", "jp", "kr-NG")] == ["ko", "ja", "kr-NG"]
    _, [mistake] = read_phrasebook('msgid ""\nmsgstr "Plural-Forms: nplurals=99999999; plural=0;"', "ko")
    assert "nplurals" in str(mistake)
