"""After every tick, each client's mirror equals a brute-force view of the zone, whenever that tick reaches it."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from gridhold_cli.simulation.checkers.base import Violation
from gridhold_cli.simulation.seat import Seat
from gridhold_client.mirror import Mirror
from gridhold_server.sim.zone import Zone
from gridhold_shared.events import CHUNK_SIZE

View = dict[int, tuple[Any, ...]]


def expect_views(seats: Iterable[Seat]) -> None:
    for seat in seats:
        presence = seat.wire.session.presence if seat.wire else None
        if seat.wire and presence and presence.zone and presence.id in presence.zone.replicator.viewers:
            seat.wire.once_heard(partial(_compare, seat.name, seat.mirror, _view(presence.zone.zone, presence.id)))


def _view(zone: Zone, character: int) -> View:
    """From positions alone, without the zone's chunks."""
    player, looks = zone.players[character].actor, zone.world.looks
    left, top = (player.x // CHUNK_SIZE - 1) * CHUNK_SIZE, (player.y // CHUNK_SIZE - 1) * CHUNK_SIZE
    right, bottom = left + 3 * CHUNK_SIZE, top + 3 * CHUNK_SIZE
    return {
        it.id: (looks[it.look].name, it.x, it.y, it.facing, it.state, it.hp, it.pace_ms, it.details or {})
        for it in zone.objects.by_id.values()
        if left <= it.x < right and top <= it.y < bottom
    }


def _compare(name: str, mirror: Mirror, expected: View) -> None:
    seen = {
        it.id: (it.kind.name, it.x, it.y, it.facing, it.state, it.hp, it.pace_ms, it.details)
        for it in mirror.things.values()
    }
    if seen != expected:
        wrong = min(key for key in seen.keys() | expected.keys() if seen.get(key) != expected.get(key))
        raise Violation("mirror", f"{name} sees object {wrong} as {seen.get(wrong)}, but it is {expected.get(wrong)}")
