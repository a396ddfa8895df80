"""What is on the ten hotkeys. A change shows at once, and is sent to the server, which saves it."""

import asyncio
from collections.abc import Callable
from typing import Final

from gridhold_client.client import Client
from gridhold_shared.messages import BagItem
from gridhold_shared.requests import HOTKEYS

SKILL: Final = "skill:"
ITEM: Final = "item:"
UNCONFIRMED_S: Final = 5  # after which the server's bar is shown, whatever became of a change


class Hotbar:
    def __init__(self, client: Client, clock: Callable[[], float]) -> None:
        self._client, self._clock = client, clock
        self._wanted: list[str] = []
        self._wanted_until = 0.0

    @property
    def entries(self) -> list[str]:
        """Each is "skill:NAME", "item:NAME" or empty."""
        owned = self._client.mirror.belongings
        saved = (owned.hotkeys or [SKILL + name for name in owned.skills]) if owned else []
        if saved == self._wanted or self._clock() >= self._wanted_until:
            self._wanted = []
        return [*(self._wanted or saved), *[""] * HOTKEYS][:HOTKEYS]

    def skill_slot(self, place: int) -> int | None:
        """What an attack calls the skill in that place."""
        entry, owned = self.entries[place], self._client.mirror.belongings
        known = [SKILL + name for name in owned.skills] if owned else []
        return known.index(entry) if entry in known else None

    def items(self, place: int) -> list[BagItem]:
        """Those in the bag of the kind in that place, in the order of use: what is worn, then the smallest stack."""
        entry, owned = self.entries[place], self._client.mirror.belongings
        found = [item for item in owned.bag if ITEM + item.kind == entry] if owned and entry.startswith(ITEM) else []
        return sorted(found, key=lambda item: (not item.equipped, item.count))

    def put(self, place: int, entry: str) -> None:
        """One that is on the bar already changes places. A skill that is in the way moves on, as each has a place."""
        bar = self.entries
        displaced = bar[place]
        if entry in bar:
            bar[bar.index(entry)] = displaced
        elif displaced.startswith(SKILL):
            items = [at for at, it in enumerate(bar) if it.startswith(ITEM)]
            if "" not in bar and not items:
                return
            bar[bar.index("") if "" in bar else items[-1]] = displaced
        bar[place] = entry
        self._save(bar)

    def remove(self, entry: str) -> None:
        """Skills stay."""
        if entry.startswith(ITEM):
            self._save(["" if it == entry else it for it in self.entries])

    def put_next_item(self, place: int) -> None:
        """Goes round the kinds in the bag that have no other place."""
        mirror, bar = self._client.mirror, self.entries
        known = {kind.name for kind in mirror.scene.kinds if kind.category == "item"} if mirror.scene else set()
        bag = mirror.belongings.bag if mirror.belongings else []
        spare = sorted({ITEM + item.kind for item in bag if item.kind in known} - set(bar))
        if spare:
            self.put(place, next((entry for entry in spare if entry > bar[place]), spare[0]))

    def _save(self, bar: list[str]) -> None:
        if bar == self.entries:
            return
        self._wanted, self._wanted_until = bar, self._clock() + UNCONFIRMED_S

        def answered(applied: asyncio.Future[bool]) -> None:
            if self._wanted is bar and (applied.cancelled() or not applied.result()):
                self._wanted = []

        asyncio.ensure_future(self._client.arrange(bar)).add_done_callback(answered)
