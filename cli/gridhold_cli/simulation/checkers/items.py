"""Nothing exists twice, and nothing is lost."""

from collections import Counter
from collections.abc import Iterable

from gridhold_cli.simulation.checkers.base import Violation
from gridhold_server.host.game import Game
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.bodies import GroundItem


def check_unique(game: Game) -> None:
    uids: Counter[int] = Counter()
    for hosted in game.zones.hosted.values():
        uids.update(uid for player in hosted.zone.players.values() for uid in (*player.bag.items, *player.bank.items))
        lying = (body for body in hosted.zone.objects.by_id.values() if isinstance(body, GroundItem) and body.item)
        uids.update(item.details["uid"] for item in lying)
    if doubled := [uid for uid, count in uids.items() if count > 1]:
        raise Violation("items", f"item {doubled[0]} exists twice")
    players = (player for hosted in game.zones.hosted.values() for player in hosted.zone.players.values())
    bags = (holdings for player in players for holdings in (player.bag, player.bank))
    if empty := [item for bag in bags for item in bag.items.values() if item.count < 1]:
        raise Violation("items", f"{empty[0]} is an empty stack")
    if game.stats.fresh_starts:
        raise Violation("items", "the database refused a change that did not match what it has")


def check_against_store(game: Game) -> None:
    """For a moment at which everything is committed."""
    ledger = game.store.ledger
    for name, hosted in game.zones.hosted.items():
        for player in hosted.zone.players.values():
            saved = ledger.load(player.character)
            in_zone = player.bag.gold, player.xp, set(player.bag.items.values()), player.bag.variables
            if in_zone != (saved.bag.gold, saved.xp, set(saved.bag.items), saved.bag.variables):
                raise Violation("items", f"{player.actor!r} has {in_zone}, but the database has {saved}")
            if (player.bank.gold, set(player.bank.items.values())) != (saved.bank.gold, set(saved.bank.items)):
                raise Violation("items", f"the bank of {player.actor!r} differs from the database's {saved.bank}")
        lying = (body.item for body in hosted.zone.objects.by_id.values() if isinstance(body, GroundItem))
        shown, ground = {item for item in lying if item and item.cell}, hosted.zone.ground
        copies = (it.zone for it in game.zones.hosted.values() if it.id.map == name.map)
        in_all = {item for zone in copies for item in zone.ground.items.values()}
        if shown != set(ground.items.values()) or in_all != set(ledger.contents(ground.holder).items):
            raise Violation("items", f"the ground of {name} differs from the database")
    if faults := game.store.audit().faults:
        raise Violation("items", f"the audit failed: {faults[0]}")


def check_stopped(game: Game, players: Iterable[PlayerState]) -> None:
    """A server that was asked to stop has saved all that those who were playing had."""
    for player in players:
        saved = game.store.ledger.load(player.character)
        had = player.bag.gold, player.xp, {it.uid: it.count for it in player.bag.items.values()}
        if had != (saved.bag.gold, saved.xp, {it.uid: it.count for it in saved.bag.items}):
            raise Violation("items", f"{player.actor!r} had {had} when the server stopped, but is saved as {saved}")


def owed(game: Game) -> str:
    """To a player, who may have to wait a few seconds for it."""
    for player in (player for hosted in game.zones.hosted.values() for player in hosted.zone.players.values()):
        if player.fares:
            return f"{player.actor!r} has paid a fare, and neither travels nor gets it back"
        if not player.bag.is_full and game.store.ledger.lost_property(player.character):
            return f"{player.actor!r} has room for what they left in a copy, and does not get it back"
    return ""
