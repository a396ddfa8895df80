"""Numbers the player's intents, and matches the server's answers to them."""

import asyncio
from collections.abc import Callable, Generator
from typing import Any

from gridhold_shared import trading
from gridhold_shared.grid import Cell
from gridhold_shared.messages import Invitation
from gridhold_shared.panels import Values
from gridhold_shared.requests import (
    Arrange,
    Attack,
    Dismiss,
    Drop,
    Intent,
    Interact,
    Jump,
    Open,
    Press,
    Step,
    Turn,
    Use,
)
from gridhold_shared.trading import TradeView


class Answer:
    """What will become of an intent. Ignore it, or await it: True if it was applied, False if refused or void."""

    __slots__ = ("_applied", "answered", "seq")

    def __init__(self, seq: int) -> None:
        self.seq = seq  # 0 if the intent was not sent, because the client is not playing
        self.answered = False  # by the server; it stays False if a new scene or a lost connection voids the intent
        self._applied: asyncio.Future[bool] = asyncio.get_running_loop().create_future()

    def __await__(self) -> Generator[Any, None, bool]:
        return self._applied.__await__()

    def settle(self, applied: bool) -> None:
        if not self._applied.done():
            self._applied.set_result(applied)


class Intents:
    """A player's verbs. Each sends at once and returns its Answer."""

    def __init__(self, send: Callable[[Intent], bool]) -> None:
        self._send_intent = send
        self._seq = 0
        self._unanswered: dict[int, Answer] = {}

    def act(self, intent: type[Intent], **fields: Any) -> Answer:
        """Sends any intent with the next seq, as in `act(Step, direction=2)`."""
        self._seq += 1
        if self._send_intent(intent(seq=self._seq, **fields)):
            answer = self._unanswered[self._seq] = Answer(self._seq)
        else:
            answer = Answer(0)
            answer.settle(False)
        return answer

    def step(self, direction: int) -> Answer:
        return self.act(Step, direction=int(direction))

    def jump(self, direction: int) -> Answer:
        return self.act(Jump, direction=int(direction))

    def turn(self, direction: int) -> Answer:
        return self.act(Turn, direction=int(direction))

    def attack(self, slot: int = 0, at: Cell | None = None) -> Answer:
        """Uses a skill of the bar: at a cell, or else the way the player faces."""
        x, y = at or (None, None)
        return self.act(Attack, slot=slot, x=x, y=y)

    def interact(self, thing_id: int) -> Answer:
        """Picks up, talks to or opens a thing on or next to the player's cell."""
        return self.act(Interact, id=thing_id)

    def use(self, uid: int) -> Answer:
        return self.act(Use, uid=uid)

    def drop(self, uid: int, count: int = 1) -> Answer:
        return self.act(Drop, uid=uid, count=count)

    def open(self, screen: str, about: str | None = None) -> Answer:
        """Asks for one of the engine's panels, such as "class", "party", or "player" about a name."""
        return self.act(Open, screen=screen, about=about)

    def arrange(self, hotkeys: list[str]) -> Answer:
        return self.act(Arrange, hotkeys=hotkeys)

    def dismiss(self, pet_id: int) -> Answer:
        return self.act(Dismiss, id=pet_id)

    def press(self, panel: int, action: str | None, values: Values | None = None) -> Answer:
        """Answers the Panel with that number. None closes it. `values` fill its fields, by their names."""
        return self.act(Press, panel=panel, action=action, values=dict(values) if values else None)

    def offer(self, trade: TradeView, item: str, count: int = 1) -> Answer:
        """So many more of that kind. Like any press, it is refused unless `trade` is of the present panel."""
        return self.press(trade.number, f"{trading.OFFER} {item}", {trading.AMOUNT: count})

    def offer_gold(self, trade: TradeView, amount: int) -> Answer:
        """In place of the gold that was offered."""
        if not amount:
            return self.press(trade.number, trading.TAKE_BACK)
        return self.press(trade.number, trading.OFFER, {trading.AMOUNT: amount})

    def take_back(self, trade: TradeView, item: str) -> Answer:
        return self.press(trade.number, f"{trading.TAKE_BACK} {item}")

    def accept(self, trade: TradeView) -> Answer:
        """The offers that `trade` shows. It is refused if either has changed since."""
        return self.press(trade.number, trade.acceptance or trading.ACCEPT)

    def accept_invitation(self, invitation: Invitation) -> Answer:
        return self.press(invitation.number, "accept")

    def decline_invitation(self, invitation: Invitation) -> Answer:
        return self.press(invitation.number, "decline")

    def _settle(self, seq: int, applied: bool) -> None:
        if answer := self._unanswered.pop(seq, None):
            answer.answered = True
            answer.settle(applied)

    def _void_unanswered(self) -> None:
        for answer in self._unanswered.values():
            answer.settle(False)
        self._unanswered.clear()
