from abc import ABC, abstractmethod
from typing import ClassVar

from gridhold_shared.messages import ChatLine, Invitation, Notice, Sound
from gridhold_shared.panels import Panel
from gridhold_shared.requests import AnyIntent
from gridhold_shared.translation import AS_WRITTEN


class Line(ABC):
    """How a scripted player reaches the game, and what they have been told. It is all that the two kits differ in."""

    crosses_portals: ClassVar[bool]

    def __init__(self) -> None:
        self.panel: Panel | None = None
        self.notices: list[str] = []
        self.language = AS_WRITTEN
        self.heard: list[ChatLine] = []
        self.invitations: dict[int, Invitation] = {}
        self.sounds: list[str] = []

    def hear(self, message: object) -> None:
        if isinstance(message, Panel):
            self.panel = message if message.parts else None
        elif isinstance(message, Notice):
            self.notices.append(message.text)
        elif isinstance(message, ChatLine):
            self.heard.append(message)
        elif isinstance(message, Invitation) and message.choices:
            self.invitations[message.number] = message
        elif isinstance(message, Invitation):
            self.invitations.pop(message.number, None)
        elif isinstance(message, Sound):
            self.sounds.append(message.name)

    def catch_up(self) -> None:  # noqa: B027
        """Lets time pass while messages wait for a database that works."""

    @abstractmethod
    def act(self, intent: AnyIntent) -> None:
        """One tick passes."""

    @abstractmethod
    def command(self, text: str) -> None: ...

    @abstractmethod
    def party(self) -> list[str]: ...

    def await_turn_to_invite(self, name: str) -> None:  # noqa: B027
        """Rather than be told that they invite too often."""

    @abstractmethod
    def leave(self) -> None: ...

    @abstractmethod
    def join(self) -> None: ...

    @abstractmethod
    def settle(self) -> None:
        """Lets time pass while the player is on the way to another zone."""
