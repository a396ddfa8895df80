"""Taking up a class, and the screen on which a player chooses one."""

from collections.abc import Iterable
from functools import partial

from gridhold_server.model.ledger import CLASS
from gridhold_server.model.world import HeroClass
from gridhold_server.sim.rules import equipment, pets, stats
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.screens import CLOSE, Entered
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.language import Text, joined, listed, reshaped
from gridhold_shared.panels import Buttons, Choice, Part, Tiles, Words

MAX_LISTED_STATS = 8


def change_to(change: Transaction, player: PlayerState, name: str) -> None:
    """They keep all that they have. A first class makes the healthy whole; any other heals nobody."""
    zone, actor = change.zone, player.actor
    is_fresh = CLASS not in player.bag.variables and actor.hp == actor.max_hp and player.mana == player.max_mana
    change.set_variable(player.bag, CLASS, name)
    stats.refresh(zone, actor)
    equipment.refit(change, player)
    change.then(partial(pets.muster, zone, player))
    if is_fresh:
        stats.heal(zone, actor, actor.max_hp)
        stats.set_mana(zone, player, player.max_mana)


class Chooser:
    name = "class"
    title = Text("Choose your class")
    optional = True

    def __init__(self, zone: ZoneState, player: PlayerState) -> None:
        self._zone, self._world, self._player = zone, zone.world, player

    @property
    def is_open(self) -> bool:
        return bool(self._world.player.classes) and not self._player.hero_class.name

    def parts(self) -> list[Part]:
        tiles = [self._tile(self._world.classes[name]) for name in self._world.player.classes]
        later = Buttons(choices=[Choice(action=CLOSE, text=Text("Later"))])
        return [
            Words(text=Text("The choice is for good. You keep your items and your level.")),
            Tiles(choices=tiles),
            later,
        ]

    def press(self, action: str, values: Entered) -> None:
        with Transaction(self._zone) as change:
            change_to(change, self._player, action)
            change.notify(
                self._player, Text("Your class is {name}.", name=Text(self._player.hero_class.title)), "reward"
            )

    def close(self) -> None:
        pass

    def _tile(self, offered: HeroClass) -> Choice:
        world, own = self._world, offered.kind.stats
        others = [world.classes[name].kind.stats for name in world.player.classes]
        telling = [name for name in own if name == "hp" or any(other[name] != own[name] for other in others)]
        shown = [
            stat.shown(own[name]) for name in telling if own[name] and not (stat := world.rules.stats[name]).hidden
        ]
        numbers = _listing(shown[:MAX_LISTED_STATS])
        skills = _listing(world.skill_infos[world.skills[name].index].title for name in offered.spec.skills)
        details = joined((Text(offered.description), numbers, skills and Text("Skills: {skills}", skills=skills)), "\n")
        return Choice(action=offered.name, text=offered.title, icon=offered.spec.sprite, details=details)


def _listing(phrases: Iterable[str]) -> str:
    """It wraps only at its commas."""
    return listed(reshaped(Text(phrase), lambda it: it.replace(" ", "\N{NO-BREAK SPACE}")) for phrase in phrases)
