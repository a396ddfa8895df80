"""Panels: what the server asks a client to show, from a small set of parts, with a name for each action.

A dialogue is a text and buttons, and a shop adds a grid. A new screen needs no client code unless it needs a new part.
"""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator

from gridhold_shared.growth import Message


class Choice(Message):
    """Something to press: a button, or a tile of a grid."""

    action: str  # what Press names
    text: str
    icon: str = ""  # a sprite
    price: int | None = None
    count: int = 0
    details: str = ""  # shown while it is selected
    item: str = ""  # the kind of item that it stands for
    dimmed: bool = False  # pressing it would only be told why not


class Words(Message):
    part: Literal["text"] = "text"
    text: str


class Tiles(Message):
    part: Literal["grid"] = "grid"
    choices: list[Choice]


class Buttons(Message):
    part: Literal["buttons"] = "buttons"
    choices: list[Choice]


Part = Words | Tiles | Buttons
_PART_NAMES = [part.model_fields["part"].default for part in get_args(Part)]


def _known_parts(parts: Any) -> Any:
    """A panel with none that is known still opens, so that the player can close it."""
    if type(parts) is not list or not parts:
        return parts
    return [part for part in parts if type(part) is not dict or part.get("part") in _PART_NAMES] or [Words(text="")]


class Dialogue(Message):
    """Any panel as a test or a bot reads it: its text, and all that can be pressed, in order."""

    number: int
    speaker: str
    text: str
    choices: list[Choice]


class Panel(Message):
    """Replaces the open panel. With no parts, it closes it."""

    type: Literal["panel"] = "panel"
    number: int  # an answer names it. A panel that is sent again under its number has only been brought up to date
    name: str = ""  # a panel with the name of the one before keeps that one's selection and scrolling
    title: str = ""
    optional: bool = False  # no script waits for it: it can stay open during play, and is no dialogue
    parts: Annotated[list[Part], BeforeValidator(_known_parts)] = []

    @property
    def choices(self) -> list[Choice]:
        return [choice for part in self.parts if not isinstance(part, Words) for choice in part.choices]

    def as_dialogue(self) -> Dialogue:
        text = "\n".join(part.text for part in self.parts if isinstance(part, Words))
        return Dialogue(number=self.number, speaker=self.title, text=text, choices=self.choices)
