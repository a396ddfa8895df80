"""`Panel` and its parts, as authors write them. Each checks its arguments, so that a mistake has their own line."""

import math
import sys
import traceback
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from gridhold_server.model.ledger import MAX_GOLD
from gridhold_server.sim.api.coroutines import Mistake, is_users
from gridhold_shared.errors import did_you_mean
from gridhold_shared.language import Text, reshaped
from gridhold_shared.requests import MAX_FIELDS
from gridhold_shared.text import MAX_CHAT_LENGTH, printable, printable_lines

MAX_PARTS = 12
MAX_TILES = 200  # in a panel
MAX_BUTTONS = 20
MAX_ROWS, MAX_COLUMNS = 100, 6
MAX_LABEL = 60
MAX_CELL = 600  # which is any variable
MAX_PARAGRAPH = 2000
MAX_TYPED = 300  # characters in all of a panel's fields: at four bytes each, the answer still fits one request


class Button:
    """`answer.pressed` is its `value`, which is its text unless another is given."""

    def __init__(self, text: str, *, value: object = None, details: str = "", enabled: object = True) -> None:
        self.text, self.value = _label("a button's text", text), text if value is None else value
        self.details, self.enabled = _lines("details", details, MAX_CELL), bool(enabled)


class Buttons:
    def __init__(self, *buttons: str | Button | Iterable[str | Button]) -> None:
        given = _listed("buttons", buttons, MAX_BUTTONS)
        self.buttons = [it if isinstance(it, Button) else Button(it) for it in given]


class Tile:
    """An item in a grid, with its own title and description unless others are given. A price is only shown."""

    def __init__(
        self,
        item: str,
        *,
        count: int = 0,
        price: int | None = None,
        text: str | None = None,
        details: str | None = None,
        value: object = None,
        enabled: object = True,
    ) -> None:
        if not isinstance(item, str):
            raise Mistake(f'a tile takes the name of an item, as in Tile("potion", count=3), not {_brief(item)}')
        self.item, self.value, self.enabled = item, item if value is None else value, bool(enabled)
        self.count = _whole("a count", count, 0)
        self.price = None if price is None else _whole("a price", price, 0)
        self.text = None if text is None else _label("a tile's text", text)
        self.details = None if details is None else _lines("details", details, MAX_CELL)
        frames = ((frame.f_code.co_filename, line) for frame, line in traceback.walk_stack(sys._getframe()))
        self.place = next((it for it in frames if is_users(it[0])), None)  # only show() knows the world's items


class Items:
    """A grid, of names, of tiles, or of a mapping from names to counts such as `player.bag`."""

    def __init__(self, *items: str | Tile | Iterable[str | Tile], title: str = "", pressable: bool = True) -> None:
        if len(items) == 1 and isinstance(counts := items[0], Mapping):
            items = tuple(Tile(name, count=count) for name, count in counts.items())
        self.tiles = [it if isinstance(it, Tile) else Tile(it) for it in _listed("tiles", items, MAX_TILES)]
        self.title, self.pressable = _line("a title", title, MAX_LABEL), bool(pressable)


class Table:
    def __init__(
        self, rows: Iterable[Iterable[object]], *, columns: Iterable[str] = (), numbered: bool = False
    ) -> None:
        self.columns = [_line("a column's heading", it, MAX_LABEL) for it in _row("columns", columns)]
        given = _several("rows", rows.items() if isinstance(rows, Mapping) else rows, MAX_ROWS)
        cells = [_row("cells in a row", row) for row in given]
        width = len(self.columns or next(iter(cells), ()))
        if uneven := [row for row in cells if len(row) != width or not row]:
            raise Mistake(f"each row of this table needs {width or 'some'} cells, unlike {_brief(uneven[0])}")
        self.numeric = [bool(cells) and all(type(row[at]) in (int, float) for row in cells) for at in range(width)]
        self.rows = [[_cell(cell) for cell in row] for row in cells]
        if numbered and width:
            self.columns, self.numeric = self.columns and ["#", *self.columns], [True, *self.numeric]
            self.rows = [[str(number), *row] for number, row in enumerate(self.rows, 1)]


class TextField:
    """One line. Without a `value`, it keeps what was entered when the same show() comes round again."""

    def __init__(self, label: str, *, value: str | None = None, most: int = 60) -> None:
        self.label, self.most = _label("a field's label", label), _whole("most", most, 1, MAX_CHAT_LENGTH)
        self.value = None if value is None else _line("this field's value", value, most)


class NumberField:
    """A whole number. Without a `value`, it begins as near to 0 as it may, and then keeps what was entered."""

    def __init__(self, label: str, *, value: int | None = None, least: int = 0, most: int = MAX_GOLD) -> None:
        self.label, self.least = _label("a field's label", label), _whole("least", least, -MAX_GOLD)
        self.most = _whole("most", most, least)
        self.value = None if value is None else _whole("this field's value", value, least, most)


class Progress:
    """A bar, which is full from `most` on."""

    def __init__(self, value: float, most: float, text: str = "") -> None:
        if not (all(type(it) in (int, float) and abs(it) < 2**63 for it in (value, most)) and most > 0):
            raise Mistake(f"Progress takes a number, and the most, which is over 0; not {_brief((value, most))}")
        self.share, self.figure = min(max(value / most, 0), 1), f"{_cell(value)} / {_cell(most)}"
        self.text = _line("a bar's text", text, MAX_LABEL)


AuthorsPart = str | Items | Table | TextField | NumberField | Progress | Buttons


class Panel:
    """Its parts lie one under another. A string is a text, and None is left out."""

    def __init__(self, *parts: AuthorsPart | Iterable[AuthorsPart | None] | None, title: str = "") -> None:
        self.title = _line("a title", title, MAX_LABEL)
        self.parts = [_part(it) for it in _listed("parts", parts, MAX_PARTS) if it is not None]
        if not self.parts:
            raise Mistake('a panel needs a part, as in Panel("Hello.", Buttons("Bye"))')
        if sum(len(it.tiles) for it in self.parts if isinstance(it, Items)) > MAX_TILES:
            raise Mistake(f"there can be at most {MAX_TILES} tiles in a panel")
        labels = [it.label for it in self.parts if isinstance(it, TextField | NumberField)]
        if len(labels) > MAX_FIELDS:
            raise Mistake(f"there can be at most {MAX_FIELDS} fields in a panel")
        if twice := [label for label in labels if labels.count(label) > 1]:
            raise Mistake(f"two fields have the label {twice[0]!r}, so the answer could not tell them apart")
        if (typed := sum(it.most for it in self.parts if isinstance(it, TextField))) > MAX_TYPED:
            raise Mistake(f"a panel's text fields take {MAX_TYPED} characters together, not {typed}; lower a most=")


@dataclass(frozen=True, slots=True)
class Answer:
    """What `show` gives. `answer["Label"]` is what stands in that field."""

    pressed: Any  # the value of the button or tile
    item: str | None  # the item, if it was a tile
    fields: Mapping[str, Any]

    __iter__ = None  # or Python would iterate through __getitem__

    def __getitem__(self, label: str) -> Any:
        if (key := _label("a field's label", label)) not in self.fields:
            raise Mistake(f"the panel had no field {label!r}.{did_you_mean(key, self.fields)}")
        return self.fields[key]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, str):
            raise Mistake(f"an answer is never a text; compare answer.pressed with {other!r}")
        return self is other

    def __hash__(self) -> int:
        raise Mistake("an answer cannot be looked up; use answer.pressed or answer.item")


def _part(part: Any) -> AuthorsPart:
    if isinstance(part, str):
        return _lines("a panel's text", part, MAX_PARAGRAPH)
    if isinstance(part, Button | Tile):
        raise Mistake(f"a {type(part).__name__} goes inside {'Items' if isinstance(part, Tile) else 'Buttons'}(...)")
    if not isinstance(part, AuthorsPart):
        sorts = "a text, Items, Table, TextField, NumberField, Progress or Buttons"
        raise Mistake(f"a part of a panel is {sorts}, not {_brief(part)}")
    return part


def _listed(what: str, given: Iterable[Any], most: int) -> list[Any]:
    """Arguments, with those that are lists or generators spread out."""
    spread = (each for it in given for each in (it if _is_several(it) else [it]))
    return _several(what, spread, most)


def _is_several(given: object) -> bool:
    if isinstance(given, set | frozenset):
        raise Mistake("a set has no order, so tests and replays would differ; use a list, or sorted(...)")
    return isinstance(given, Iterable) and not isinstance(given, str | bytes)


def _several(what: str, given: Any, most: int) -> list[Any]:
    if not _is_several(given):
        raise Mistake(f"expected a list of {what}, not {_brief(given)}")
    if len(listed := [*islice(given, most + 1)]) > most:
        raise Mistake(f"there can be at most {most} {what}")
    return listed


def _row(what: str, given: object) -> list[Any]:
    return _several(what, given, MAX_COLUMNS)


def _cell(cell: object) -> str:
    if isinstance(cell, int) and type(cell) is not bool and abs(cell) <= 2**63:
        return f"{cell:,}"
    if type(cell) is float and math.isfinite(cell):
        return f"{cell:,.2f}".rstrip("0").rstrip(".")
    if type(cell) is bool or cell is None:
        return {True: Text("Yes"), False: Text("No"), None: ""}[cell]
    return _line("a cell that is not a number", cell, MAX_CELL)


def _lines(what: str, text: object, most: int) -> str:
    if not isinstance(text, str):
        raise Mistake(f"{what} must be a text, not {_brief(text)}")
    if len(shown := reshaped(text, lambda it: unicodedata.normalize("NFC", printable_lines(it)))) > most:
        raise Mistake(f"{what} has at most {most:,} characters, not {len(shown):,}")
    return shown


def _line(what: str, text: object, most: int) -> str:
    return _lines(what, reshaped(text, printable) if isinstance(text, str) else text, most)


def _label(what: str, text: object) -> str:
    if not (label := _line(what, text, MAX_LABEL)):
        raise Mistake(f"{what} cannot be empty")
    return label


def _whole(what: str, number: object, least: int, most: int = MAX_GOLD) -> int:
    if not isinstance(number, int) or type(number) is bool or not least <= number <= most:
        raise Mistake(f"{what} is a whole number from {least:,} to {most:,}, not {_brief(number)}")
    return int(number)


def _brief(value: object) -> str:
    return repr(value)[:60]
