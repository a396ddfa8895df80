import unicodedata

import pytest

from gridhold_server import Panel, TextField
from gridhold_server.sim.api.parts import MAX_LABEL, MAX_TYPED
from gridhold_shared.codec import decode_request, encode
from gridhold_shared.requests import MAX_FIELDS, MAX_REQUEST_BYTES, Press
from tests.sim.scripts_kit import scripted

FORM = """
    @npc
    async def sage(player):
        while True:
            answer = await player.show(Panel(
                "Sign here.",
                Items("potion", Tile("sword", enabled=False), Tile("pelt", count=2, value=7)),
                Items(["potion", "crown"], title="On show", pressable=False),
                TextField("Name", most=5),
                NumberField("Age", least=3, most=9),
                Progress(12, 10, "Ink"),
                Table([("Ann", 1200), ("Bob", 3.5)], columns=["Who", "Score"], numbered=True),
                None,
                Buttons("Sign", Button("Burn", enabled=False)),
                title="Register",
            ))
            player["got"] = f"{answer.pressed}|{answer.item}|{answer['Name']}|{answer['Age']}"
"""


def talking(folder, script, **settings):
    _, player = scripted(folder, script, **settings)
    player.interact("sage")
    return player


def running(folder, line, **settings):
    return talking(folder, f"\n@npc\nasync def sage(player):\n    {line}\n", **settings)


def test_a_panel_shows_its_parts_and_gives_what_was_pressed_and_entered(tmp_path):
    player = talking(tmp_path, FORM)
    *_, bar, table, _ = player.panel.parts
    assert (player.panel.title, bar.share, bar.figure) == ("Register", 1, "12 / 10")
    assert (table.columns, table.numeric) == (["#", "Who", "Score"], [True, False, True])
    assert table.rows == [["1", "Ann", "1,200"], ["2", "Bob", "3.5"]]
    assert player.press("Sign") and player["got"] == "Sign|None||3"
    assert player.press("potion", {"Name": "Ann", "Age": 9}) and player["got"] == "potion|potion|Ann|9"
    assert player.press("pelt") and player["got"] == "7|pelt|Ann|9"  # the fields kept what was entered


@pytest.mark.parametrize(
    ("action", "values"),
    [
        ("Burn", None), ("sword", None), ("crown", None), ("potion #2", None), ("Other", None), ("Sign", {"2": "x"}),
        ("Sign", {"0": "sixsix"}), ("Sign", {"0": 5}), ("Sign", {"1": 2}), ("Sign", {"1": 10}), ("Sign", {"1": "5"}),
        ("Sign", {"1": ""}),
    ],
)  # fmt: skip
def test_what_the_panel_did_not_offer_is_refused_and_it_stays_open(tmp_path, action, values):
    player = talking(tmp_path, FORM)
    before = player.panel
    assert not player.send(Press, panel=before.number, action=action, values=values)
    assert "got" not in player and player.panel == before and player.press("Sign")


def test_a_late_answer_or_close_does_not_meet_the_next_panel(tmp_path):
    player = talking(tmp_path, FORM)
    stale = player.panel.number
    player.press("Sign")
    assert not player.send(Press, panel=stale, action="potion") and not player.send(Press, panel=stale)
    assert player.panel and player["got"].startswith("Sign")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("{player.gold} %s", "{player.gold} %s"),
        (" a\n\x1b[2J\u202eb\0 ", "a [2Jb"),
        (unicodedata.normalize("NFD", "한글"), "한글"),
        ("e\u200b\u0301", "é"),
        ("", ""),
    ],
)
def test_a_players_text_is_one_printable_composed_line(tmp_path, typed, read):
    player = running(tmp_path, 'player["said"] = await player.ask_text("Well?", most=16)')
    assert not player.answer("x" * 17) and not player.answer("x" * 5000) and not player.answer(3)
    assert player.answer(typed) and player["said"] == read and player.panel is None


def test_a_number_is_whole_and_within_its_bounds(tmp_path):
    player = running(tmp_path, 'player["bet"] = await player.ask_number("Bet?", least=-2, most=50)')
    assert not any(player.answer(wrong) for wrong in (-3, 51, "7", 2.5, True, 2**70)) and not player.press("OK")
    assert "The answer must be a number from -2 to 50." in player.notices
    assert player.answer(-2) and player["bet"] == -2


def test_a_panel_with_nothing_to_press_gets_a_button_and_closing_ends_the_script(tmp_path):
    player = running(tmp_path, 'await player.show(Panel(Table([]))); player["read"] += 1')
    player.press(None)
    player.interact("sage")
    assert player.press("Close") and player["read"] == 1


MISTAKES = {
    'await player.show("hi")': "takes one Panel",
    "Panel()": "needs a part",
    "Panel(3)": "a part of a panel is",
    'Panel(Button("a"))': "goes inside Buttons",
    'Panel(*"a" * 13)': "at most 12 parts",
    'Panel("a" * 2001)': "at most 2,000 characters",
    'Buttons(iter(lambda: "a", 0))': "at most 20 buttons",
    'Buttons("")': "cannot be empty",
    'Items({"potion", "sword"})': "a set has no order",
    'Tile("potion", count=-1)': "a count is a whole number",
    'await player.show(Panel(Items("po" + "toin")))': "Did you mean 'potion'",
    "Table([(1, 2), (3,)])": "needs 2 cells",
    'Table(["ab"])': "expected a list of cells",
    "Table([[1]] * 101)": "at most 100 rows",
    'await player.show(Panel(Table([["a" * 600]] * 51)))': "30,000 characters",
    'Panel(TextField("a"), NumberField("a"))': "two fields have the label",
    'Panel(TextField("a", most=200), TextField("b", most=101))': "300 characters together",
    "Panel(NumberField(str(it)) for it in range(9))": "at most 8 fields",
    'Progress(float("nan"), 1)': "Progress takes",
    'await player.ask_number("?", least=5, most=4)': "most is a whole number from 5",
    'await player.ask_text("?", most=201)': "from 1 to 200",
    '(await player.show(Panel(TextField("Name"))))["Nmae"]': "Did you mean 'Name'",
    'await player.show(Panel("a")) == "Close"': "compare answer.pressed",
}


@pytest.mark.parametrize("line", MISTAKES)
def test_a_wrong_argument_is_reported_at_the_authors_line(tmp_path, line):
    player = running(tmp_path, line, allow_faults=True)
    if player.panel:
        player.press(player.panel.choices[0].text)
    [fault] = player.scene.faults
    assert fault.line == 4 and fault.file.endswith("play.py") and MISTAKES[line] in fault.message


def test_the_largest_answer_fits_a_request():
    sizes = [200, MAX_TYPED - 200 - 5, 1, 1, 1, 1, 1]
    assert Panel(TextField(str(at), most=most) for at, most in enumerate(sizes))
    values = {str(at): "😀" * most for at, most in enumerate(sizes)} | {str(MAX_FIELDS - 1): -999_999_999}
    press = Press(seq=2**32 - 1, zone="숲" * 100, panel=2**62, action="😀" * MAX_LABEL + " #200", values=values)
    assert len(data := encode(press)) <= MAX_REQUEST_BYTES and decode_request(data) == press
