"""The server's side of a panel."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from gridhold_shared.panels import Buttons, Choice, Part, Words


class Screen(Protocol):
    """It is drawn again whenever its player's belongings change."""

    @property
    def name(self) -> str: ...

    def parts(self) -> list[Part]: ...


class Question(NamedTuple):
    """The simplest screen. Each action is the number of its answer."""

    text: str
    answers: Sequence[str]
    name: str = ""

    def parts(self) -> list[Part]:
        choices = [Choice(action=str(number), text=answer) for number, answer in enumerate(self.answers)]
        return [Words(text=self.text), Buttons(choices=choices)]
