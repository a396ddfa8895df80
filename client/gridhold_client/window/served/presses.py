"""Sends the player's presses, one for each panel number.

The server answers a press with a panel of a new number, and refuses the old one from then on. So a press that is made
in between waits here, and is sent if the next panel has the same name and offers the same thing at the same price,
unless that is to be pressed only once.
"""

import asyncio
from collections import deque

from gridhold_client.client import Client
from gridhold_shared.panels import Choice, Panel, Values


class Presses:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._panel: Panel | None = None
        self._waiting: deque[tuple[Choice | None, Values]] = deque()
        self._sent: asyncio.Future[bool] | None = None  # until it is refused, or its panel is replaced
        self.values: Values = {}  # of the last press that was sent

    def press(self, choice: Choice | None, values: Values | None = None) -> None:
        """None closes the panel."""
        self._waiting.append((choice, values or {}))
        self._send_next()

    def show(self, panel: Panel | None) -> None:
        before, self._panel = self._panel, panel
        if not (before and panel and continues(before, panel)):
            self._waiting.clear()
        if not (before and panel and before.number == panel.number):
            self._sent, self.values = None, {}
            if panel and any(choice.once for choice in panel.choices):
                self._waiting.clear()
        self._send_next()

    def _send_next(self) -> None:
        while self._waiting and not self._sent and (panel := self._panel):
            choice, values = self._waiting.popleft()
            if not choice or any((it.action, it.price) == (choice.action, choice.price) for it in panel.choices):
                action, self.values = choice.action if choice else None, values
                self._sent = asyncio.ensure_future(self._client.press(panel.number, action, values))
                self._sent.add_done_callback(self._answered)

    def _answered(self, answer: asyncio.Future[bool]) -> None:
        if answer is self._sent and not answer.cancelled() and not answer.result():
            self._sent = None
            self._send_next()


def continues(before: Panel, panel: Panel) -> bool:
    return panel.name == before.name and (bool(panel.name) or panel.number == before.number)
