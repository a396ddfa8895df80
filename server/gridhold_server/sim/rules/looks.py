"""Choosing among the looks that a world offers, and the screen on which a player does."""

from gridhold_server.model.ledger import LOOK
from gridhold_server.sim.rules import outfits
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.screens import CLOSE, Entered
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.language import Text
from gridhold_shared.panels import Buttons, Choice, Part, Tiles


def look_of(player: PlayerState) -> str:
    return outfits.look_in(player, player.present_outfit())


def change_to(change: Transaction, player: PlayerState, name: str) -> None:
    change.set_variable(player.bag, LOOK, name)


def offered_to(player: PlayerState) -> list[str]:
    """With their class's own sprite first, unless the list has a place for it."""
    looks, usual = player.spec.looks, player.spec.sprite
    return [*dict.fromkeys(looks if usual in looks else (usual, *looks))]


class Chooser:
    name = "look"
    title = Text("Choose your look")
    optional = True

    def __init__(self, zone: ZoneState, player: PlayerState) -> None:
        self._zone, self._player = zone, player

    @property
    def is_open(self) -> bool:
        return self._player.spec.offers_looks

    def parts(self) -> list[Part]:
        present = look_of(self._player)
        tiles = [
            Choice(action=name, icon=name, text=Text("Your look") if name == present else Text("Look {n}", n=number))
            for number, name in enumerate(offered_to(self._player), 1)
        ]
        return [Tiles(choices=tiles), Buttons(choices=[Choice(action=CLOSE, text=Text("Done"))])]

    def press(self, action: str, values: Entered) -> None:
        with Transaction(self._zone) as change:
            change_to(change, self._player, action)

    def close(self) -> None:
        pass
