from abc import ABC, abstractmethod
from typing import ClassVar

from gridhold_shared.messages import Notice, Sound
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
        self.sounds: list[str] = []

    def hear(self, message: object) -> None:
        if isinstance(message, Panel):
            self.panel = message if message.parts else None
        elif isinstance(message, Notice):
            self.notices.append(message.text)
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
    def leave(self) -> None: ...

    @abstractmethod
    def join(self) -> None: ...

    @abstractmethod
    def settle(self) -> None:
        """Lets time pass while the player is on the way to another zone."""
