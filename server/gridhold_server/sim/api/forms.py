"""An author's panel, or a question with one field, as a screen; and the answer that their script is given."""

import zlib
from collections.abc import Callable

from gridhold_server.model.specs import canonical
from gridhold_server.sim.api import parts as authors
from gridhold_server.sim.api.coroutines import Mistake
from gridhold_server.sim.api.script_run import ScriptRun
from gridhold_server.sim.state.screens import item_tile
from gridhold_shared.errors import did_you_mean
from gridhold_shared.language import Text, verbatim
from gridhold_shared.panels import Bar, Buttons, Choice, Field, NumberField, Part, Table, TextField, Tiles, Words

MAX_PANEL_TEXT = 30_000  # characters, in texts, tables and details together


class Form:
    def __init__(self, run: ScriptRun, panel: authors.Panel) -> None:
        if not isinstance(panel, authors.Panel):
            raise Mistake('show() takes one Panel, as in show(Panel("Hello.", Buttons("Bye")))')
        self._run, self.title = run, panel.title
        # The same show() with the same title is the same screen, so a script's loop keeps the player's place in it.
        self.name = f"panel {zlib.crc32(f'{run.script.name} {run.call_place[1]} {panel.title}'.encode()):08x}"
        last = run.screen
        self._entered = last.answer_fields() if isinstance(last, Form) and last.name == self.name else {}
        self._meanings: dict[str, tuple[object, str | None]] = {}  # by action, the value and the item
        self._labels: dict[str, str] = {}  # by the field's name
        self._parts = [self._part(part) for part in panel.parts]
        choices = [it for part in self._parts if isinstance(part, Tiles | Buttons) for it in part.choices]
        if all(choice.disabled for choice in choices):
            self._parts.append(self._part(authors.Buttons(Text("OK") if self._labels else Text("Close"))))
        if sum(map(_length, panel.parts)) > MAX_PANEL_TEXT:
            raise Mistake(f"a panel has at most {MAX_PANEL_TEXT:,} characters in all")

    def parts(self) -> list[Part]:
        return self._parts

    def answer(self, action: str) -> authors.Answer:
        return authors.Answer(*self._meanings[action], self.answer_fields())

    def answer_fields(self) -> dict[str, str | int | None]:
        return {
            label: verbatim(it) if isinstance(it := self._run.values.get(name), str) else it
            for name, label in self._labels.items()
        }

    def _part(self, part: authors.AuthorsPart) -> Part:
        match part:
            case str():
                return Words(text=part)
            case authors.Items():
                return Tiles(title=part.title, choices=[self._tile(it, part.pressable) for it in part.tiles])
            case authors.Buttons():
                return Buttons(choices=[self._button(it) for it in part.buttons])
            case authors.Table():
                return Table(columns=part.columns, rows=part.rows, numeric=part.numeric)
            case authors.Progress():
                return Bar(text=part.text, share=part.share, figure=part.figure)
        return self._field(part)

    def _field(self, part: authors.TextField | authors.NumberField) -> Field:
        name = str(len(self._labels))
        self._labels[name] = part.label
        value = self._entered.get(part.label) if part.value is None else part.value
        if isinstance(part, authors.TextField):
            text = value[: part.most] if isinstance(value, str) else ""
            return TextField(name=name, label=part.label, value=text, most=part.most)
        number = min(max(value if isinstance(value, int) else 0, part.least), part.most)
        return NumberField(name=name, label=part.label, value=number, least=part.least, most=part.most)

    def _button(self, button: authors.Button) -> Choice:
        action, off = self._action(button.text, button.value, None), not button.enabled
        return Choice(action=action, text=button.text, details=button.details, dimmed=off, disabled=off, once=True)

    def _tile(self, tile: authors.Tile, pressable: bool) -> Choice:
        assert self._run.player
        world = self._run.zone.world
        # What a character holds may be of a kind that the world has lost, which is no fault of this script.
        kind = tile.item if self._run.player.bag.count(tile.item) else canonical(tile.item)
        if kind not in world.items and not self._run.player.bag.count(kind):
            raise Mistake(f"there is no item {tile.item!r}.{did_you_mean(kind, world.items)}", tile.place)
        own = {"text": tile.text, "details": tile.details}
        return item_tile(
            world,
            kind,
            action=self._action(kind, tile.value, kind),
            count=tile.count,
            price=tile.price,
            dimmed=not tile.enabled,
            disabled=not (tile.enabled and pressable),
            once=True,
            **{key: text for key, text in own.items() if text is not None},
        )

    def _action(self, word: str, value: object, item: str | None) -> str:
        """It says what it is for, so that it stays the same while other choices come and go."""
        action = word = word[: authors.MAX_LABEL]
        for number in range(2, len(self._meanings) + 3):
            if action not in self._meanings:
                break
            action = f"{word} #{number}"
        self._meanings[action] = value, item
        return action


class Prompt:
    """A question whose answer is typed."""

    name = title = ""

    def __init__(self, text: str, field: Field) -> None:
        self._parts: list[Part] = [Words(text=text), field, Buttons(choices=[Choice(action="ok", text=Text("OK"))])]

    def parts(self) -> list[Part]:
        return self._parts


def for_text(most: int) -> Callable[[str], Prompt]:
    authors.TextField("answer", most=most)  # for its checks
    return lambda text: Prompt(text, TextField(name="0", most=most))


def for_number(least: int, most: int) -> Callable[[str], Prompt]:
    authors.NumberField("answer", least=least, most=most)
    return lambda text: Prompt(text, NumberField(name="0", least=least, most=most))


def _length(part: authors.AuthorsPart) -> int:
    match part:
        case str():
            return len(part)
        case authors.Table():
            return sum(len(cell) for row in part.rows for cell in row)
        case authors.Items():
            return sum(len(tile.details or "") for tile in part.tiles)
        case authors.Buttons():
            return sum(len(button.details) for button in part.buttons)
    return 0
