"""The engine's own screens. One is drawn from the zone's state alone, and shows whenever no script's panel does."""

from collections.abc import Callable
from typing import Protocol

from gridhold_server.sim.rules import classes
from gridhold_server.sim.rules.transaction import Transaction
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.screens import Screen
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.panels import Panel


class EngineScreen(Screen, Protocol):
    @property
    def is_open(self) -> bool: ...

    def press(self, change: Transaction, action: str) -> None: ...


SCREENS: dict[str, Callable[[ZoneState, PlayerState], EngineScreen]] = {"class": classes.Chooser}


def open_screen(zone: ZoneState, player: PlayerState, name: str) -> bool:
    if name not in SCREENS or not SCREENS[name](zone, player).is_open:
        return False
    zone.panel_count += 1
    player.screen = name, zone.panel_count
    zone.changed_owners[player.character] = player
    return True


def panel_of(zone: ZoneState, player: PlayerState) -> Panel | None:
    if player.screen:
        name, number = player.screen
        if name and (screen := SCREENS[name](zone, player)).is_open:
            return Panel(number=number, name=name, title=screen.title, optional=True, parts=screen.parts())
    return None


def press(zone: ZoneState, player: PlayerState, number: int, action: str | None) -> bool:
    """Any answer closes it."""
    panel = panel_of(zone, player)
    if not (panel and panel.number == number and (action is None or panel.offers(action))):
        return False
    with Transaction(zone) as change:
        if action is not None:
            SCREENS[panel.name](zone, player).press(change, action)
    player.screen = ("", number)  # which the end of the tick finds closed
    zone.changed_owners[player.character] = player
    return True
