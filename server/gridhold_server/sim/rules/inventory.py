"""What a player does with their own belongings: gaining, wearing and using them."""

from collections import Counter
from dataclasses import replace
from functools import partial

from gridhold_server.model.inputs import ShowLevel
from gridhold_server.model.ledger import GOAL_PREFIX, ITS_SLOT, MAX_GOLD, SKILL_PREFIX, Fare, Item
from gridhold_server.sim.rules import stats, whereabouts
from gridhold_server.sim.rules.transaction import Refused, Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.holdings import Holdings
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.messages import BagItem, Belongings

BAR_SLOTS = 9


def transfers_paused(zone: ZoneState, player: PlayerState) -> bool:
    if zone.store_paused:
        zone.out.notify(player.character, "Saving is paused, so that has to wait a moment.", "error")
    return zone.store_paused


def new_item(zone: ZoneState, kind: str) -> Item:
    zone.last_uid += 1
    return Item(zone.last_uid, kind)


def give(change: Transaction, player: PlayerState, kind: str, count: int = 1, *, overfill: bool = False) -> None:
    for _ in range(count):
        change.move_item(new_item(change.zone, kind), None, player.bag, overfill=overfill)


def take(change: Transaction, player: PlayerState, kind: str, count: int = 1) -> bool:
    """Destroys that many, those that are worn last; or with too few none."""
    held = sorted((item for item in player.bag.items.values() if item.kind == kind), key=lambda item: bool(item.slot))
    for item in held[:count] if len(held) >= count else ():
        part_with(change, player, item, None)
    return len(held) >= count


def part_with(change: Transaction, player: PlayerState, item: Item, destination: Holdings | None) -> None:
    was_worn = item.uid in player.bag.items and player.bag.items[item.uid].slot
    change.move_item(replace(item, slot=""), player.bag, destination)
    if was_worn:
        stats.refresh(change.zone, player.actor)


def refund(zone: ZoneState, player: PlayerState, fare: Fare) -> None:
    if fare not in player.fares:
        return
    at = player.fares.index(fare)
    player.fares = player.fares[:at] + player.fares[at + 1 :]
    with Transaction(zone) as change:
        change.move_gold(min(fare.gold, MAX_GOLD - player.bag.gold), None, player.bag)
        for kind in fare.items:
            give(change, player, kind, overfill=True)
        change.notify(player, "Your fare was given back.", "reward")
    whereabouts.locate(zone, player)


def gain_xp(change: Transaction, player: PlayerState, amount: int) -> None:
    zone = change.zone
    change.add_xp(player, amount)
    if (gained := player.spec.level_at(player.xp) - player.level) > 0:
        change.assign(player, "unshown_levels", player.unshown_levels + gained)
        stats.refresh(zone, player.actor)
        stats.heal(zone, player.actor, player.actor.max_hp)
        stats.set_mana(zone, player, player.max_mana)
        change.notify(player, f"You reached level {player.level}!", "reward")
        change.then(partial(zone.out.after_commit.append, ShowLevel(player.character, player.level)))


def show_level(zone: ZoneState, player: PlayerState, committed: int) -> None:
    player.unshown_levels = min(player.unshown_levels, max(0, player.level - committed))
    stats.refresh(zone, player.actor)


def use(zone: ZoneState, player: PlayerState, uid: int) -> bool:
    item, actor = player.bag.items.get(uid), player.actor
    kind = zone.world.items.get(item.kind) if item else None
    if item is None or kind is None:
        return False
    spec = kind.spec
    with Transaction(zone) as change:
        if spec.slot:
            _wear_or_take_off(change, player, item, spec.slot)
        elif (spec.heal and actor.hp < actor.max_hp) or (spec.mana and player.mana < player.max_mana):
            part_with(change, player, item, None)
            stats.heal(zone, actor, spec.heal)
            stats.set_mana(zone, player, player.mana + spec.mana)
        elif spec.heal or spec.mana:
            raise Refused("You have no need of that now.")
    zone.scripts.trigger(player, "use", item.kind, item.kind, holding=item.kind if uid in player.bag.items else "")
    return True


def refit(zone: ZoneState, player: PlayerState) -> None:
    """Puts back in the bag what a changed world no longer lets them wear. An unknown item stays as it is."""
    free = Counter(zone.world.rules.slots)
    with Transaction(zone) as change:
        for item in list(player.bag.items.values()):
            if item.slot and (kind := zone.world.items.get(item.kind)):
                slot = kind.spec.slot or ""
                slot = slot if item.slot in (slot, ITS_SLOT) and free[slot] > 0 else ""
                free[slot] -= 1
                if slot != item.slot:
                    change.move_item(replace(item, slot=slot), player.bag, player.bag)
                if not slot:
                    change.notify(player, f"{kind.title} went back into your bag.")
    if change.changes:
        stats.refresh(zone, player.actor)


def skill_bar(zone: ZoneState, player: PlayerState) -> list[str]:
    variables = player.bag.variables
    if not variables:
        return player.spec.skills
    learned = sorted((order, name) for name, order in variables.items() if name.startswith(SKILL_PREFIX))
    names = [*player.spec.skills, *(name.removeprefix(SKILL_PREFIX) for _, name in learned)]
    return [name for name in dict.fromkeys(names) if name in zone.world.skills][:BAR_SLOTS]


def report(zone: ZoneState) -> None:
    """Tells each player whose belongings changed in this tick."""
    for character, player in zone.changed_owners.items():
        zone.out.messages.append((character, summary(zone, player)))
    zone.changed_owners.clear()


def summary(zone: ZoneState, player: PlayerState) -> Belongings:
    thresholds, bag = [0, *player.spec.levels, None], player.bag
    return Belongings(
        gold=bag.gold,
        xp=player.xp,
        level=player.level,
        level_xp=thresholds[player.level - 1] or 0,
        next_level_xp=thresholds[player.level],
        stats=dict(player.actor.stats),
        bag=[BagItem(uid=item.uid, kind=item.kind, slot=item.slot) for item in bag.items.values()],
        bag_size=player.spec.bag_size,
        skills=skill_bar(zone, player),
        goals=[str(text) for name, text in sorted(bag.variables.items()) if name.startswith(GOAL_PREFIX)],
    )


def _wear_or_take_off(change: Transaction, player: PlayerState, item: Item, slot: str) -> None:
    bag, world = player.bag, change.zone.world
    if not item.slot:
        worn = [other for other in bag.items.values() if other.slot == slot and other.kind in world.items]
        if len(worn) >= world.rules.slots.count(slot):
            change.move_item(replace(worn[0], slot=""), bag, bag)
    change.move_item(replace(item, slot="" if item.slot else slot), bag, bag)
    stats.refresh(change.zone, player.actor)
