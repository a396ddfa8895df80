"""Which zones this process owns, and how players get to those that it does not.

The database decides. With SQLite there is one process, and the same code gives it every zone.
"""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from gridhold_server.model.ledger import Contents, ground_of
from gridhold_server.model.zone_id import ZoneId
from gridhold_server.sim.rules import movement
from gridhold_server.sim.zone import Zone
from gridhold_server.store import Lease, StoreUnavailable
from gridhold_shared.clock import to_ticks

if TYPE_CHECKING:
    from gridhold_server.host.game import Game
    from gridhold_server.host.session import Session

log = logging.getLogger("gridhold")

RENEW_TICKS = to_ticks(2)
CUT_OFF_TICKS = to_ticks(30)  # then our zones may long be another's, and our players should look for them there
EXPIRE_GUESTS_TICKS = to_ticks(3600)

Opening = tuple[int, Contents]  # a fresh epoch for item uids, and what lies on the ground


class Cluster:
    def __init__(self, game: Game, address: str) -> None:
        self._game, self._address = game, address
        self.leases: dict[str, Lease] = {}
        self.ready = False  # it has joined the game and opened the zones that it could get
        self.confirmed = False  # by a renewal since the process last stood still
        self._joined = self._asking = False
        self._renew_at = self._expire_guests_at = 0
        self._renewed_at, self._failing = game.ticks, False
        game.bulletins.answer("knock", self._answer_knock)

    @property
    def wanted(self) -> list[str]:
        world, chosen = self._game.world, self._game.settings.zones
        return [name for name in world.zones if not chosen or name in chosen]

    def tick(self) -> None:
        game = self._game
        if game.store.shared and game.zones.hosted and game.ticks - self._renewed_at > CUT_OFF_TICKS:
            game.start_over("the database has been out of reach for so long that others may have this process's zones")
            return
        if not self._asking and game.ticks >= self._renew_at and not game.stopping:
            self._asking, self._renew_at = True, game.ticks + RENEW_TICKS
            wanted, in_use = self.wanted, {*game.zones.hosted, *game.saver.unsaved_zones}
            populations = {name: len(hosted.zone.players) for name, hosted in game.zones.hosted.items()}
            arguments = wanted, in_use, populations, game.refusal() is not None, game.world.content_hash
            game.ask_store(lambda: self._renew(*arguments), self._renewed, self._failed, urgent=True)
        if self.ready and game.ticks >= self._expire_guests_at:
            self._expire_guests_at, online = game.ticks + EXPIRE_GUESTS_TICKS, list(game.avatars.by_id)
            game.ask_store(lambda: game.store.accounts.expire_guests(online))

    def renew_soon(self) -> None:
        self._renew_at = 0

    def doubt(self) -> None:
        """After the process has stood still, as its zones may be another's by now."""
        self.confirmed = not self._game.store.shared
        self.renew_soon()

    def is_anothers(self, zone: str) -> bool:
        return zone in self.leases and not self.leases[zone].mine

    def knock(self, zone: str, start: str, answered: Callable[[str], None]) -> None:
        """Asks the zone's owner itself, as a lease outlives a dead owner by some seconds. Gives a refusal, or ''."""
        game, title = self._game, self._title(zone)

        def replied(reply: dict[str, Any] | None) -> None:
            is_here = game.zones.serving(zone)
            if reply is None or (game.saver.paused and not is_here):
                answered(f"{title} cannot be reached just now.")
                return
            if not is_here:
                self.leases[zone] = Lease(zone, mine=False, epoch=0, address=reply["address"], full=reply["full"])
            answered(f"{title} is full." if reply["crowded"] or (reply["full"] and not is_here) else "")

        game.bulletins.ask("knock", {"zone": zone, "start": start}, replied)

    def send_on(self, session: Session, character: int, zone: str, *, with_ticket: bool) -> None:
        """Sends a client to the process that has its character's zone."""
        game, token = self._game, session.token
        if not self.is_anothers(zone) or zone not in game.world.zones:
            self.renew_soon()
            session.dismiss("busy", f"No server has {self._title(zone)} just now. Try again in a moment.")
            return
        move = partial(session.dismiss, "moved", "That zone is on another server.", url=self.leases[zone].address)
        if with_ticket:
            game.ask_store(
                lambda: game.store.accounts.issue_ticket(character, token),
                lambda ticket: move(token=ticket),
                lambda error: game.entrance.fail(session, error),
            )
        else:
            move()

    def _title(self, zone: str) -> str:
        plan = self._game.world.zones.get(zone)
        return plan.title if plan else zone

    def _answer_knock(self, fields: dict[str, Any]) -> dict[str, Any] | None:
        game, hosted = self._game, self._game.zones.serving(fields["zone"])
        if game.stopping or not self.confirmed or hosted is None:
            return None
        crowded = not movement.has_room(hosted.zone, fields["start"])
        return {"address": self._address, "full": game.refusal() is not None, "crowded": crowded}

    def _renew(
        self, wanted: list[str], in_use: set[str], populations: dict[str, int], full: bool, content_hash: str
    ) -> tuple[dict[str, Lease], dict[str, Opening]]:
        """On the store's thread. Zones `in_use` are running or have changes to commit."""
        store = self._game.store
        if not self._joined:
            store.leases.release()  # what we held before starting over
            store.leases.join(self._address, content_hash)
            self._joined = True
        if spent := store.leases.epochs.keys() - in_use - set(wanted):
            store.leases.give_up(spent)
        store.leases.set_content(content_hash)
        leases = store.leases.renew(wanted, populations, full)
        gained = [name for name in wanted if name not in in_use and name in leases and leases[name].mine]
        return leases, {name: (store.leases.next_epoch(), store.ledger.contents(ground_of(name))) for name in gained}

    def _renewed(self, result: tuple[dict[str, Lease], dict[str, Opening]]) -> None:
        game, (self.leases, openings) = self._game, result
        self._asking, self.confirmed = False, self.confirmed or self._renew_at > 0
        self._renewed_at, self._failing = game.ticks, False
        if lost := [name for name in game.zones.hosted if name not in self.leases or not self.leases[name].mine]:
            game.start_over(f"this process no longer owns {', '.join(lost)}")
            return
        for name, (epoch, dropped) in openings.items():
            if name in game.world.zones:
                game.zones.add(Zone.create(game.world, ZoneId(name), game.random.getrandbits(63), epoch, dropped))
        if game.store.shared and (openings or not self.ready):
            spare = [name for name in self.wanted if name not in game.zones.hosted]
            log.info(
                "Zones owned: %s. Spare for: %s", ", ".join(game.zones.hosted) or "none", ", ".join(spare) or "none"
            )
        self.ready = True

    def _failed(self, error: Exception) -> None:
        game = self._game
        at_start_up = not (self.ready or game.stats.fresh_starts)
        if not isinstance(error, StoreUnavailable) or (at_start_up and not game.store.shared):
            raise error
        if not self._failing:
            self._failing = True
            log.warning("%s", error)
        self._asking, self._renew_at = False, self._game.ticks + RENEW_TICKS // 4
