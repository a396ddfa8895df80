from typing import Protocol

from gridhold_shared.messages import AnyMessage


class Audience(Protocol):
    """The players of this process, for the parts that know nothing of sessions."""

    def tell(self, character: int, message: AnyMessage) -> None:
        """It is dropped if they are not connected."""

    def broadcast(self, message: AnyMessage) -> None: ...

    def tell_admins(self, text: str, *, failed: bool = False) -> None: ...
