"""The one way in which items, gold, experience and variables change: checked, over any holders, and all or none.

    with Transaction(zone) as trade:
        trade.move_item(sword, ann.bag, bob.bag)
        trade.move_gold(30, bob.bag, ann.bag)

Each change is made at once, so the next check sees it. An exception undoes them all. Otherwise they go into the tick's
ledger entry, and the messages of every character whom they touch wait until that is in the database.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, Self

from gridhold_server.model.ledger import (
    LOOK,
    MAX_GOLD,
    MAX_XP,
    Change,
    GoldMoved,
    Holder,
    Item,
    ItemMoved,
    Variable,
    VariableAdded,
    VariableSet,
    XpGained,
    holders_in,
    value_after,
)
from gridhold_server.sim.rules import outfits, stats, whereabouts
from gridhold_server.sim.state.actors import Effect, PlayerState
from gridhold_server.sim.state.holdings import Holdings
from gridhold_server.sim.state.outcome import Tone
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.language import Text
from gridhold_shared.messages import Sound


class Refused(Exception):
    """A change that the rules do not allow, in words for the player."""


def place_of(holdings: Holdings) -> Text:
    """As in "Your bag is full"."""
    return Text("bank") if holdings.holder.kind == "bank" else Text("bag")


class Transaction:
    def __init__(self, zone: ZoneState, outer: "Transaction | None" = None) -> None:
        """One within another can fail by itself, but stands only if the outer one does."""
        self.zone, self._outer = zone, outer
        self.changes: list[Change] = []
        self._undos: list[Callable[[], object]] = []
        self._sequels: list[Callable[[], object]] = []
        self.witnesses: set[int] = set()  # characters who are told of it, though nothing of theirs may change
        self._vitals: dict[PlayerState, tuple[int, int, dict[str, Effect]]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure:
            self.roll_back()
        else:
            self.commit()

    def nested(self) -> "Transaction":
        return Transaction(self.zone, self)

    def move_item(
        self,
        item: Item,
        source: Holdings | None,
        destination: Holdings | None,
        *,
        out_of: int = 0,
        overfill: bool = False,
    ) -> None:
        """Moves `item.count` into the stack that `item` describes. No source creates them; no destination destroys."""
        move = ItemMoved(item, _holder_of(source), _holder_of(destination), 0 if out_of == item.uid else out_of)
        stack = source.items.get(move.source_uid) if source else item
        if stack is None or stack.kind != item.kind or not 0 < item.count <= stack.count:
            raise Refused(Text("That is no longer there."))
        if destination and item.uid not in destination.items and destination.is_full and not overfill:
            raise Refused(Text("Your {place} is full.", place=place_of(destination)))
        self._record(move)
        stays = source is destination and stack.uid == item.uid  # so it keeps its place
        if source and not stays:
            left = stack.count - item.count
            self._put(source.items, stack.uid, replace(stack, count=left) if left else None)
        if destination:
            there = None if stays else destination.items.get(item.uid)
            self._put(destination.items, item.uid, replace(item, count=item.count + there.count) if there else item)

    def move_gold(self, amount: int, source: Holdings | None, destination: Holdings | None) -> None:
        if amount < 0 or (source and source.gold < amount):
            raise Refused(Text("You cannot afford that."))
        if destination and destination.gold + amount > MAX_GOLD:
            raise Refused(Text("You can carry no more gold."))
        if amount:
            self._record(GoldMoved(amount, _holder_of(source), _holder_of(destination)))
            if source:
                self.assign(source, "gold", source.gold - amount)
            if destination:
                self.assign(destination, "gold", destination.gold + amount)

    def set_variable(self, holdings: Holdings, name: str, value: Variable | None) -> None:
        self._record(VariableSet(holdings.holder, name, value))
        self._put(holdings.variables, name, value)
        if ":" in name and holdings.holder.character:
            self._put(holdings.prefixed, name, value)

    def add_to_variable(self, holdings: Holdings, name: str, amount: int) -> None:
        self._record(change := VariableAdded(holdings.holder, name, amount))
        self._put(holdings.variables, name, value_after(change, holdings.variables.get(name)))

    def add_xp(self, player: PlayerState, amount: int) -> None:
        if (amount := min(amount, MAX_XP - player.xp)) > 0:
            self._record(XpGained(player.character, amount))
            self.assign(player, "xp", player.xp + amount)

    def assign(self, owner: object, field: str, value: object) -> None:
        """Sets a field of the zone's state, so that it is undone with the rest."""
        self._undos.append(partial(setattr, owner, field, getattr(owner, field)))
        setattr(owner, field, value)

    def involve(self, player: PlayerState) -> None:
        """Before their health, mana or effects change. A rollback puts those back, and works their stats out again."""
        self._vitals.setdefault(player, (player.actor.hp, player.mana, player.actor.effects.copy()))

    def then(self, sequel: Callable[[], object]) -> None:
        """For what others see, which cannot be undone: it is done once all else has succeeded."""
        self._sequels.append(sequel)

    def notify(self, player: PlayerState, text: str, tone: Tone = "info") -> None:
        self.witnesses.add(player.character)
        self.then(partial(self.zone.out.notify, player.character, text, tone))

    def play(self, player: PlayerState, sound: str) -> None:
        self.witnesses.add(player.character)
        self.then(lambda: self.zone.out.messages.append((player.character, Sound(name=sound))))

    def _record(self, change: Change) -> None:
        self.changes.append(change)
        for holder in holders_in(change):
            if player := self.zone.players.get(holder.character):
                self.involve(player)

    def _put(self, table: dict[Any, Any], key: object, value: object) -> None:
        self._undos.append(partial(_put, table, key, table.get(key)))
        _put(table, key, value)

    def roll_back(self) -> None:
        for undo in reversed(self._undos):
            undo()
        for player, (hp, mana, in_force) in self._vitals.items():
            player.actor.effects = in_force
            stats.refresh(self.zone, player.actor)
            self.zone.objects.set_hp(player.actor, hp)
            stats.set_mana(self.zone, player, mana)

    def commit(self) -> None:
        if outer := self._outer:
            outer.changes += self.changes
            outer.witnesses |= self.witnesses
            outer._undos += self._undos
            outer._sequels += self._sequels
            outer._vitals = self._vitals | outer._vitals
        else:
            self._publish()

    def _publish(self) -> None:
        zone = self.zone
        zone.out.changes += self._lasting() if zone.id.copy else self.changes
        if self.changes:
            zone.out.waiting |= self.witnesses
        for change in self.changes:
            is_shown = not isinstance(change, VariableSet) or ":" in change.name
            for holder in holders_in(change):
                if player := zone.players.get(holder.character):
                    zone.out.waiting.add(player.character)
                    if is_shown:
                        zone.changed_owners[player.character] = player
        for sequel in self._sequels:
            sequel()
        may_show = any(map(_may_show, self.changes))
        for player, (hp, mana, in_force) in self._vitals.items():
            if may_show:
                outfits.note_change(zone, player)
            if self.changes and (player.actor.hp > hp or player.mana > mana or player.actor.effects != in_force):
                whereabouts.locate(zone, player)  # so that a crash cannot keep the price and lose what it bought

    def _lasting(self) -> list[Change]:
        """A copy's own variables end with it."""
        return [change for change in self.changes if self.zone.own.holder not in holders_in(change)]


def _may_show(change: Change) -> bool:
    return isinstance(change, ItemMoved) or (isinstance(change, VariableSet) and change.name == LOOK)


def _holder_of(holdings: Holdings | None) -> Holder | None:
    return holdings.holder if holdings else None


def _put(table: dict[Any, Any], key: object, value: object) -> None:
    if value is None:
        table.pop(key, None)
    else:
        table[key] = value
