"""When a reloaded world may be swapped in: at once, unless it renames something.

    players leave, still connected --> all is committed --> swap --> saved names change --> zones open, players load

So nothing in memory or on its way to the database ever bears a former name, whatever holds it.
"""

from collections import deque
from functools import partial

from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.saving.unknown_names import UnknownNames
from gridhold_server.host.sessions.journeys import Journeys
from gridhold_server.host.zones.cluster import Cluster
from gridhold_server.host.zones.running import Zones
from gridhold_server.model.world import World


class Changeover:
    def __init__(
        self, coming: deque[World], queue: StoreQueue, zones: Zones, cluster: Cluster, journeys: Journeys
    ) -> None:
        """`coming` outlasts starting over."""
        self._coming, self._queue, self._zones, self._cluster, self._journeys = coming, queue, zones, cluster, journeys
        self.unknown_names = UnknownNames(queue, journeys.presences)
        self._names_checked = self._flushing = self._flushed = False

    @property
    def is_under_way(self) -> bool:
        return bool(self._coming) or self._journeys.is_holding

    def expect(self, world: World) -> None:
        """A world with other renames is never skipped, since the next may build on them."""
        if self._coming and self._coming[-1].renames == world.renames:
            self._coming.pop()
        self._coming.append(world)

    def tick(self) -> World | None:
        """Gives the world to swap in now."""
        zones, cluster = self._zones, self._cluster
        is_open = not cluster.is_closed and cluster.renames == zones.world.renames
        if is_open:
            self._journeys.release()
        if is_open and not self._names_checked:
            self._names_checked = True
            zones.saver.when_committed(partial(self.unknown_names.look, zones.world))
        if not self._coming:
            return None
        if self._coming[0].renames != zones.world.renames:
            if is_open and not zones.saver.paused:  # or players would wait out the outage in no zone
                self._close()
            if not (cluster.is_closed and self._has_flushed()):
                return None
            cluster.reopen(self._coming[0])
        self._names_checked = False
        return self._coming.popleft()

    def _close(self) -> None:
        self._cluster.is_closed, self._flushing, self._flushed = True, False, False
        self._zones.close_all(self._coming[0])
        self._journeys.hold()

    def _has_flushed(self) -> bool:
        if not (self._flushing or self._zones.hosted) and self._zones.saver.is_idle:
            self._flushing = True
            self._queue.ask(lambda: None, self._note_flushed)  # answered after all that was asked before
        return self._flushed

    def _note_flushed(self, _: None) -> None:
        self._flushed = True
