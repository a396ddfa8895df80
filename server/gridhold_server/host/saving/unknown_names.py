"""Telling the operator of saved names that the world no longer has."""

import logging
from collections.abc import Callable
from functools import partial

from gridhold_server.content.unknown_names import UnknownName, unknown_names
from gridhold_server.host.audience import Audience
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.model.world import World
from gridhold_server.store.census import Census

log = logging.getLogger("gridhold")

MAX_LOGGED = 20
MAX_ON_SCREEN = 3

Found = list[UnknownName] | None  # None until the count is done


class UnknownNames:
    def __init__(self, queue: StoreQueue, audience: Audience) -> None:
        self._queue, self._audience = queue, audience
        self._census: Census | None = None
        self.found: Found = None

    def look(self, world: World) -> None:
        """Gives up any earlier count."""
        census = self._census = Census(self._queue.store.database)
        self.found = None

        def step() -> Found:
            return None if census.step() else unknown_names(world, census.counts, census.followed)

        self._go_on(census, step, None)

    def _go_on(self, census: Census, step: Callable[[], Found], found: Found) -> None:
        def failed(error: Exception) -> None:
            log.warning("The saved names could not be checked against the world: %s", error)
            self._go_on(census, step, [])

        if census is not self._census:
            return
        if found is None:
            self._queue.ask(step, partial(self._go_on, census, step), failed)
        else:
            self._report(found)

    def _report(self, found: list[UnknownName]) -> None:
        self._census, self.found = None, found
        for each in found[:MAX_LOGGED]:
            log.warning("%s", each)
        if len(found) > MAX_LOGGED:
            log.warning("`gridhold check --saves` lists %d more such names.", len(found) - MAX_LOGGED)
        for each in found[:MAX_ON_SCREEN]:
            self._audience.tell_admins(str(each))
