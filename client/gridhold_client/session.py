"""Which server to try next, with which hello, and when to give up. It does no I/O."""

import random
from typing import Final

from gridhold_client.address import Address
from gridhold_client.connection import Disconnected
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text
from gridhold_shared.messages import Goodbye, Welcome
from gridhold_shared.requests import Hello

FIRST_WAIT_S: Final = 0.2
LONGEST_WAIT_S: Final = 3.0
MAX_MOVES: Final = 5  # from server to server, without play in between
_PASSING: Final = ("lost", "unreachable", "shutdown", "busy", "full", "too_slow")


class Session:
    """One stay in a game, over as many connections as it takes. `address` and `hello` are for the next one."""

    def __init__(
        self, address: Address, hello: Hello, *, guest: bool, patience_s: float, retry_s: float = LONGEST_WAIT_S
    ) -> None:
        self.address = address
        self.hello = hello
        self._guest = guest  # whether the token is only a guest's
        self._patience_s, self._retry_s = patience_s, retry_s
        self._usual_hello = hello  # as against a ticket, which is good for one try
        self._servers = [address]  # those that took us in; any of them can send us on to the right one
        self._welcomed = False
        self._moves = self._failures = 0
        self._failing_since: float | None = None

    def check_privacy(self) -> None:
        """Raises unless `hello` may be sent to `address`."""
        if self.hello.password or (self.hello.token and not self._guest):
            require_privacy(self.address)

    def welcomed(self, welcome: Welcome) -> None:
        self.hello = self._usual_hello = Hello(mode="resume", token=welcome.token)
        self._guest, self._welcomed = welcome.guest, True
        if self.address not in self._servers:
            self._servers.append(self.address)

    def playing(self) -> None:
        self._moves = self._failures = 0
        self._failing_since = None

    def move(self, goodbye: Goodbye) -> None:
        """Follows a Goodbye `moved`, or raises if that is not safe."""
        try:
            address = Address.parse(goodbye.url)
        except GridholdError as error:
            raise Disconnected(
                "protocol", Text("The server sent you on to a bad address. {error}", error=str(error))
            ) from None
        if self.address.secure and not address.secure:
            raise Disconnected(
                "insecure",
                Text(
                    "The server sent you on to {place} without TLS. Its operator must advertise a wss:// URL.",
                    place=address.place,
                ),
            )
        self._moves += 1
        if self._moves > MAX_MOVES:
            raise Disconnected("unreachable", Text("The servers keep sending you on to each other. Try again shortly."))
        self.address = address
        if goodbye.token:
            self.hello = Hello(mode="resume", token=goodbye.token)

    def retry_in_s(self, failure: Disconnected, now: float) -> float | None:
        """How long to wait before the next try, or None to give up."""
        if self._welcomed:
            stale_ticket = failure.code == "expired" and self.hello != self._usual_hello
            worth_it = failure.code in _PASSING or stale_ticket
        else:
            worth_it = failure.code == "busy"  # a wrong address should be reported at once
        if self._failing_since is None:
            self._failing_since = now
        if not worth_it or now - self._failing_since >= self._patience_s:
            return None
        if self._welcomed:
            self.hello = self._usual_hello
            self.address = self._servers[-1 - self._failures % len(self._servers)]
        self._moves = 0
        self._failures += 1
        # At random, so that a restarted server is not met by all of its players at once.
        return min(FIRST_WAIT_S * 2.0 ** min(self._failures - 1, 10), self._retry_s) * random.uniform(0.5, 1)


def require_privacy(address: Address) -> None:
    if not address.private:
        raise Disconnected(
            "insecure",
            Text(
                "The connection to {place} is not encrypted, so an account's password or token is not sent over "
                "it. Use the server's wss:// URL, or play as a guest.",
                place=address.place,
            ),
        )
