"""What a player owns. Every change is checked, applied and written to the ledger in one step."""

from gridhold_server.model.ledger import (
    MAX_GOLD,
    MAX_XP,
    Change,
    Dropped,
    GoldChanged,
    Held,
    Item,
    ItemMoved,
    Variable,
    VariableSet,
    XpGained,
)
from gridhold_server.sim.rules import stats
from gridhold_server.sim.state.bodies import Player
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.messages import BagItem, Belongings

# Learned skills and quest goals are variables, so that they commit with the rest of a reward.
SKILL_PREFIX = "skill:"
GOAL_PREFIX = "goal:"
BAR_SLOTS = 9


def transfers_paused(zone: ZoneState, player: Player) -> bool:
    if zone.store_paused:
        zone.out.notify(player.character, "Saving is paused, so that has to wait a moment.", "error")
    return zone.store_paused


def new_uid(zone: ZoneState) -> int:
    zone.last_uid += 1
    return zone.last_uid


def has_room(player: Player) -> bool:
    return len(player.bag) < player.spec.bag_size


def receive(zone: ZoneState, player: Player, item: Item, source: Dropped | None) -> None:
    player.bag[item.uid] = item
    _record(zone, player, ItemMoved(item.uid, item.kind, source, Held(player.character)))


def part_with(zone: ZoneState, player: Player, item: Item, destination: Dropped | None) -> None:
    del player.bag[item.uid]
    _record(zone, player, ItemMoved(item.uid, item.kind, Held(player.character, item.equipped), destination))
    if item.equipped:
        stats.refresh(zone, player)


def change_gold(zone: ZoneState, player: Player, amount: int) -> bool:
    """False, with nothing changed, if it would leave less than nothing or more than the cap."""
    if not 0 <= player.gold + amount <= MAX_GOLD:
        return False
    if amount:
        player.gold += amount
        _record(zone, player, GoldChanged(player.character, amount))
    return True


def gain_xp(zone: ZoneState, player: Player, amount: int) -> None:
    amount, level = min(amount, MAX_XP - player.xp), player.level
    if amount <= 0:
        return
    player.xp += amount
    _record(zone, player, XpGained(player.character, amount))
    stats.refresh(zone, player)
    if player.level > level:
        stats.heal(zone, player, player.max_hp)
        stats.set_mana(zone, player, player.max_mana)
        zone.out.notify(player.character, f"You reached level {player.level}!", "reward")


def set_variable(zone: ZoneState, player: Player, name: str, value: Variable | None) -> None:
    if value is None:
        player.variables.pop(name, None)
    else:
        player.variables[name] = value
    _record(zone, player, VariableSet(player.character, name, value))


def use(zone: ZoneState, player: Player, uid: int) -> bool:
    item = player.bag.get(uid)
    kind = zone.world.items.get(item.kind) if item else None
    if item is None or kind is None:
        return False
    spec = kind.spec
    if spec.slot:
        _equip(zone, player, item, spec.slot)
    elif (spec.heal and player.hp < player.max_hp) or (spec.mana and player.mana < player.max_mana):
        part_with(zone, player, item, None)
        stats.heal(zone, player, spec.heal)
        stats.set_mana(zone, player, player.mana + spec.mana)
        stats.locate(zone, player)  # so that a crash cannot keep the cost and lose the effect
    elif spec.heal or spec.mana:
        zone.out.notify(player.character, "You have no need of that now.")
        return False
    zone.scripts.trigger(player, "use", item.kind, item.kind, holding=item.kind if uid in player.bag else "")
    return True


def skill_bar(zone: ZoneState, player: Player) -> list[str]:
    if not player.variables:
        return player.spec.skills
    learned = sorted((order, name) for name, order in player.variables.items() if name.startswith(SKILL_PREFIX))
    names = [*player.spec.skills, *(name.removeprefix(SKILL_PREFIX) for _, name in learned)]
    return [name for name in dict.fromkeys(names) if name in zone.world.skills][:BAR_SLOTS]


def report(zone: ZoneState) -> None:
    """Tells each player whose belongings changed in this tick."""
    for character, player in zone.changed_owners.items():
        zone.out.messages.append((character, summary(zone, player)))
    zone.changed_owners.clear()


def summary(zone: ZoneState, player: Player) -> Belongings:
    thresholds = [0, *player.spec.levels, None]
    return Belongings(
        gold=player.gold,
        xp=player.xp,
        level=player.level,
        level_xp=thresholds[player.level - 1] or 0,
        next_level_xp=thresholds[player.level],
        attack=player.attack,
        defence=player.defence,
        bag=[BagItem(uid=item.uid, kind=item.kind, equipped=item.equipped) for item in player.bag.values()],
        bag_size=player.spec.bag_size,
        skills=skill_bar(zone, player),
        goals=[str(text) for name, text in sorted(player.variables.items()) if name.startswith(GOAL_PREFIX)],
    )


def _equip(zone: ZoneState, player: Player, chosen: Item, slot: str) -> None:
    """Puts it on in place of what was there, or takes it off."""
    kinds = zone.world.items
    for item in list(player.bag.values()):
        equipped = item is chosen and not item.equipped
        if item.kind in kinds and kinds[item.kind].spec.slot == slot and equipped != item.equipped:
            player.bag[item.uid] = Item(item.uid, item.kind, equipped)
            before, after = Held(player.character, item.equipped), Held(player.character, equipped)
            _record(zone, player, ItemMoved(item.uid, item.kind, before, after))
    stats.refresh(zone, player)


def _record(zone: ZoneState, player: Player, change: Change) -> None:
    zone.out.changes.append(change)
    zone.changed_owners[player.character] = player
