"""Panels: what the server asks a client to show, from a small set of parts, with a name for each action.

A dialogue is a text and buttons, and a shop adds a grid. A new screen needs no client code unless it needs a new part.
"""

import unicodedata
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator

from gridhold_shared.growth import Message
from gridhold_shared.language import Prose, Text
from gridhold_shared.text import printable

Values = Mapping[str, str | int]  # what is entered in a panel's fields, by their names


class Choice(Message):
    """Something to press: a button, or a tile of a grid."""

    action: str  # what Press names
    text: Prose
    icon: str = ""  # a sprite
    price: int | None = None
    count: int = 0
    details: Prose = ""  # shown while it is selected
    item: str = ""  # the kind of item that it stands for
    dimmed: bool = False  # pressing it would only be told why not
    disabled: bool = False  # it is only shown: a press is refused
    once: bool = False  # a second press, made before the next panel came, is not meant for that one
    chat: str = ""  # pressing it also opens the chat line, with this typed


class Words(Message):
    part: Literal["text"] = "text"
    text: Prose


class Tiles(Message):
    part: Literal["grid"] = "grid"
    choices: list[Choice]
    title: Prose = ""  # two grids in a row that both have one lie side by side
    gold: int | None = None  # that is kept with these items
    ticked: bool = False  # its heading has a tick, as an offer has whose maker has accepted


class Buttons(Message):
    part: Literal["buttons"] = "buttons"
    choices: list[Choice]


class Table(Message):
    part: Literal["table"] = "table"
    columns: list[Prose] = []  # headings
    rows: list[list[Prose]]
    numeric: list[bool] = []  # for each column, whether it is set to the right


class Bar(Message):
    part: Literal["progress"] = "progress"
    share: float  # from 0 to 1
    text: Prose = ""
    figure: str = ""  # such as "3 / 10"


class TextField(Message):
    part: Literal["text_field"] = "text_field"
    name: str  # its key in Press.values
    label: Prose = ""
    value: str = ""
    most: int  # characters

    def read(self, entered: str | int | None) -> str:
        if type(entered) is not str or len(text := unicodedata.normalize("NFC", printable(entered))) > self.most:
            raise ValueError(
                Text("{field} must be a text of at most {n} characters.", field=_called(self), n=self.most)
            )
        return text


class NumberField(Message):
    part: Literal["number_field"] = "number_field"
    name: str
    label: Prose = ""
    value: int | None = None
    least: int
    most: int
    if_empty: Prose = ""  # what it means when it is left empty, if it may be. That is sent as ""

    def read(self, entered: str | int | None) -> int | None:
        if self.if_empty and entered in ("", None):
            return None
        if type(entered) is not int or not self.least <= entered <= self.most:
            limits = {"least": self.least, "most": self.most}
            raise ValueError(
                Text("{field} must be a number from {least:,} to {most:,}.", field=_called(self), **limits)
            )
        return entered


Field = TextField | NumberField
Part = Words | Tiles | Buttons | Table | Bar | TextField | NumberField
_PART_NAMES = [part.model_fields["part"].default for part in get_args(Part)]


def _called(field: Field) -> Text:
    return Text(field.label) or Text("The answer")


def _known_parts(parts: Any) -> Any:
    """A panel with none that is known still opens, so that the player can close it."""
    if type(parts) is not list or not parts:
        return parts
    return [part for part in parts if type(part) is not dict or part.get("part") in _PART_NAMES] or [Words(text="")]


class Dialogue(Message):
    """Any panel as a test or a bot reads it: its text, and all that can be pressed, in order."""

    number: int
    speaker: str
    text: Prose
    choices: list[Choice]


class Panel(Message):
    """Replaces the open panel. With no parts, it closes it."""

    type: Literal["panel"] = "panel"
    number: int  # an answer names it. A panel that is sent again under its number has only been brought up to date
    name: str = ""  # a panel with the name of the one before keeps that one's selection and scrolling
    title: Prose = ""
    optional: bool = False  # no script waits for it: it can stay open during play, and is no dialogue
    parts: Annotated[list[Part], BeforeValidator(_known_parts)] = []

    @property
    def choices(self) -> list[Choice]:
        return [choice for part in self.parts if isinstance(part, Tiles | Buttons) for choice in part.choices]

    @property
    def fields(self) -> list[Field]:
        return [part for part in self.parts if isinstance(part, Field)]

    def offers(self, action: str) -> bool:
        return any(choice.action == action and not choice.disabled for choice in self.choices)

    def by_name(self, values: Values) -> dict[str, str | int]:
        """For a test or a bot, which may give a field's label in place of its name."""
        names = {field.label: field.name for field in self.fields if field.label}
        return {names.get(key, key): value for key, value in values.items()}

    def read(self, values: Values) -> dict[str, str | int | None]:
        """What each field holds; one that is left out, its own value. A ValueError has a sentence for the player."""
        if values.keys() - {field.name for field in self.fields}:
            raise ValueError(Text("That panel has no such field."))
        return {field.name: field.read(values.get(field.name, field.value)) for field in self.fields}

    def as_dialogue(self) -> Dialogue:
        text = "\n".join(part.text for part in self.parts if isinstance(part, Words))
        return Dialogue(number=self.number, speaker=self.title, text=text, choices=self.choices)
