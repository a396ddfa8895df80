"""The server's side of a panel."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from gridhold_server.model.world import World
from gridhold_shared.language import Text
from gridhold_shared.panels import Buttons, Choice, Part, Words

CLOSE = ""  # the action of a button that closes one of the engine's screens
Entered = Mapping[str, str | int | None]  # what each field holds


class Screen(Protocol):
    """It is drawn again whenever its player's belongings change."""

    @property
    def name(self) -> str: ...

    @property
    def title(self) -> str:
        """If it is empty, that of the NPC, chest or door."""

    def parts(self) -> list[Part]: ...


class Question(NamedTuple):
    """The simplest screen. Each action is the number of its answer."""

    text: str
    answers: Sequence[str]
    name: str = ""
    title: str = ""

    def parts(self) -> list[Part]:
        choices = [Choice(action=str(number), text=answer) for number, answer in enumerate(self.answers)]
        return [Words(text=self.text), Buttons(choices=choices)]


def item_tile(world: World, kind: str, **fields: Any) -> Choice:
    """A kind that the world no longer has goes by its name."""
    own = {"text": kind, "details": Text("This world no longer knows this item.")}
    if known := world.items.get(kind):
        look = world.looks[known.look]
        own = {"text": known.title, "icon": look.sprite, "details": look.description}
    return Choice(item=kind, **own | fields)
