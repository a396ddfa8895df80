"""The store's time for what players may ask as often as they like: screens, and changes to parties and guilds.

A job can take milliseconds, so a few who never stop would otherwise fill the queue, and everyone would be refused.
"""

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.sessions.session import Presence
from gridhold_server.host.sessions.throttle import Throttle
from gridhold_server.net.limits import Bucket
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text

MAX_WAITING = 100  # half of what turns logins away
OWN_BURST = 12
SPARE_JOBS_PER_SECOND = 40  # for everyone together, beyond each player's own


class Rations:
    def __init__(self, clock: Clock, queue: StoreQueue) -> None:
        self._clock, self._queue = clock, queue
        self._own = Throttle(burst=OWN_BURST, every_seconds=2)
        self._spare = Bucket(SPARE_JOBS_PER_SECOND, MAX_WAITING, clock.seconds)

    @property
    def has_slack(self) -> bool:
        return self._queue.waiting < MAX_WAITING // 2

    def take(self, presence: Presence) -> None:
        """Before one job. It refuses by raising GridholdError."""
        left = self._own.left(presence.id, self._clock.seconds)
        self._own.count(presence.id, self._clock.seconds)
        # The less they have asked of late, the more of the queue's second half is open to them.
        if self._queue.waiting >= MAX_WAITING * (1 + left / OWN_BURST) / 2:
            raise GridholdError(Text("The server is overloaded. Try again later."))
        if left < 1 and not self.take_spare():
            raise GridholdError(Text("You are sending too fast. Wait a moment."))

    def take_spare(self) -> bool:
        return self.has_slack and self._spare.take(self._clock.seconds)
