"""What a player has, as they are shown it: bag, numbers, skills, hotkeys and goals."""

from collections.abc import Callable

from gridhold_server.model.ledger import BAR, GOAL_PREFIX, SKILL_PREFIX
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.language import reshaped
from gridhold_shared.messages import BagItem, Belongings
from gridhold_shared.requests import HOTKEYS
from gridhold_shared.text import printable

MAX_SKILLS = 9
MAX_GOAL_LENGTH = 600
FORGOTTEN = -1  # in place of a learned skill's order


def skills_of(zone: ZoneState, player: PlayerState) -> list[str]:
    """Their class's, then those that they have learned."""
    variables = player.bag.prefixed
    if not variables:
        return player.spec.skills
    learned = sorted([(order, name) for name, order in variables.items() if name.startswith(SKILL_PREFIX)])
    if not learned:
        return player.spec.skills
    names = dict.fromkeys([*player.spec.skills, *(name.removeprefix(SKILL_PREFIX) for _, name in learned)])
    known = (name for name in names if name in zone.world.skills and variables.get(SKILL_PREFIX + name) != FORGOTTEN)
    return [*known][:MAX_SKILLS]


def learn(change: Transaction, player: PlayerState, skill: str) -> None:
    orders = (int(order) for name, order in player.bag.prefixed.items() if name.startswith(SKILL_PREFIX))
    change.set_variable(player.bag, SKILL_PREFIX + skill, max([len(player.spec.skills) - 1, *orders]) + 1)


def forget(change: Transaction, player: PlayerState, skill: str) -> None:
    change.set_variable(player.bag, SKILL_PREFIX + skill, FORGOTTEN if skill in player.spec.skills else None)


def arrange(zone: ZoneState, player: PlayerState, bar: list[str]) -> bool:
    allowed = _hotkey_choices(zone, skills_of(zone, player))
    if not all(map(allowed, bar)):
        return False
    with Transaction(zone) as change:
        change.set_variable(player.bag, BAR, "\n".join(bar))
    return True


def report(zone: ZoneState) -> None:
    """Tells each player whose belongings changed in this tick."""
    for character, player in zone.changed_owners.items():
        zone.out.messages.append((character, summary(zone, player)))
    zone.changed_owners.clear()


def summary(zone: ZoneState, player: PlayerState) -> Belongings:
    thresholds, bag = [0, *player.spec.levels, None], player.bag
    skills = skills_of(zone, player)
    return Belongings(
        gold=bag.gold,
        xp=player.xp,
        level=player.level,
        level_xp=thresholds[player.level - 1] or 0,
        next_level_xp=thresholds[player.level],
        stats=dict(player.actor.stats),
        bag=[BagItem(uid=item.uid, kind=item.kind, slot=item.slot, count=item.count) for item in bag.items.values()],
        bag_size=player.spec.bag_size,
        skills=skills,
        hotkeys=_hotkeys(zone, player, skills),
        slots=player.spec.slots,
        class_name=player.hero_class.name,
        class_title=player.hero_class.title,
        may_choose_look=player.spec.offers_looks,
        may_choose_class=bool(zone.world.player.classes) and not player.hero_class.name,
        goals=[_goal(str(text)) for name, text in sorted(bag.prefixed.items()) if name.startswith(GOAL_PREFIX)],
    )


def _hotkeys(zone: ZoneState, player: PlayerState, skills: list[str]) -> list[str]:
    """As they arranged them. Every skill has a place, if need be an item's."""
    bar = [""] * HOTKEYS
    if BAR in player.bag.variables:
        allowed = _hotkey_choices(zone, skills)
        for place, entry in enumerate(str(player.bag.variables[BAR]).split("\n")[:HOTKEYS]):
            bar[place] = entry if allowed(entry) and entry not in bar else ""
    for entry in (f"skill:{skill}" for skill in skills):
        if entry not in bar:
            bar[bar.index("") if "" in bar else max(at for at, it in enumerate(bar) if it.startswith("item:"))] = entry
    return bar


def _hotkey_choices(zone: ZoneState, skills: list[str]) -> Callable[[str], bool]:
    def allowed(entry: str) -> bool:
        sort, _, name = entry.partition(":")
        return not entry or (sort == "skill" and name in skills) or (sort == "item" and name in zone.world.items)

    return allowed


def _goal(text: str) -> str:
    """It was saved as one short line, which its translation must be too."""
    return reshaped(text, lambda it: printable(it)[:MAX_GOAL_LENGTH])
