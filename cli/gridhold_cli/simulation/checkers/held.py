from collections.abc import Iterable

from gridhold_cli.simulation.checkers.base import Violation
from gridhold_server.net.outbox import MAX_HOLD_TICKS
from gridhold_server.testing.virtual.wires import Wire
from gridhold_shared import events as op


class Held:
    """A server that sends less often holds nothing back for long, and an answer to an intent not at all."""

    def __init__(self) -> None:
        self._since: dict[Wire, tuple[object, int]] = {}  # the first that is held, and from which tick

    def check(self, wires: Iterable[Wire], tick: int) -> None:
        before, self._since = self._since, {}
        for wire in wires:
            if wire.held and wire.session.open:
                first, since = before.get(wire, (None, tick))
                first, since = self._since[wire] = wire.held[0], since if first is wire.held[0] else tick
                if tick - since > MAX_HOLD_TICKS:
                    raise Violation("held", f"a message has been held back for over {MAX_HOLD_TICKS} ticks")
                frames = (it for it in wire.held if isinstance(it, list))
                if any(code in (op.APPLIED, op.REFUSED) for it in frames for code, _ in op.read_events(it, 1)):
                    raise Violation("held", "the answer to a player's own action is held back")
