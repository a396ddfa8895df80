from typing import Protocol

from gridhold_shared.messages import WireMessage


class Audience(Protocol):
    """The players of this process, for the parts that know nothing of sessions."""

    def tell(self, character: int, message: WireMessage, *, with_next_tick: bool = False) -> None:
        """It is dropped if they are not connected."""

    def broadcast(self, message: WireMessage) -> None: ...

    def tell_admins(self, text: str, *, failed: bool = False, topic: str = "") -> None: ...
