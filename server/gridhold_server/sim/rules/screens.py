"""The engine's own screens. One is drawn from the zone's state alone, and shows whenever no script's panel does.

A screen keeps nothing itself, so it outlasts a checkpoint. To have it drawn again, put its player in `changed_owners`.
"""

from collections.abc import Callable
from typing import Protocol

from gridhold_server.sim.rules import classes, looks, trade
from gridhold_server.sim.rules.trade_screen import TradeScreen
from gridhold_server.sim.rules.transaction import Refused
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.screens import CLOSE, Entered, Screen
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.panels import Panel, Values


class EngineScreen(Screen, Protocol):
    @property
    def is_open(self) -> bool: ...

    @property
    def optional(self) -> bool: ...

    def press(self, action: str, values: Entered) -> None:
        """An action that it offers now. It may raise Refused."""

    def close(self) -> None: ...


# Of those that are open, the first shows.
SCREENS: dict[str, Callable[[ZoneState, PlayerState], EngineScreen]] = {
    "trade": TradeScreen,
    "class": classes.Chooser,
    "look": looks.Chooser,
}
_CLOSED = ""  # in place of the name of a screen that the client is yet to be told to close


def open_screen(zone: ZoneState, player: PlayerState, name: str) -> bool:
    if name not in SCREENS or not SCREENS[name](zone, player).is_open:
        return False
    zone.panel_count += 1
    player.screens[name] = zone.panel_count
    zone.changed_owners[player.character] = player
    return True


def begin_trade(zone: ZoneState, character: int, partner: int) -> None:
    if trade.begin(zone, character, partner):
        for each in character, partner:
            zone.scripts.close_panel(zone.players[each])
            open_screen(zone, zone.players[each], TradeScreen.name)


def panel_of(zone: ZoneState, player: PlayerState) -> Panel | None:
    for name, kind in SCREENS.items():
        if name in player.screens and (screen := kind(zone, player)).is_open:
            number = player.screens[name]
            return Panel(number=number, name=name, title=screen.title, optional=screen.optional, parts=screen.parts())
    return None


def redraw(zone: ZoneState, player: PlayerState) -> None:
    panel = panel_of(zone, player) or Panel(number=max(player.screens.values()))
    zone.out.messages.append((player.character, panel))
    still_open = (name for name in player.screens if name and SCREENS[name](zone, player).is_open)
    player.screens = {name: player.screens[name] for name in still_open}


def press(zone: ZoneState, player: PlayerState, number: int, action: str | None, values: Values) -> bool:
    """If the screen stays open, it comes again under a new number."""
    if under_way := zone.trades.get(player.character):
        trade.review(zone, under_way)  # this very tick may have outdated its offers
    panel = panel_of(zone, player)
    if not (panel and panel.number == number and (action is None or panel.offers(action))):
        return False
    screen = SCREENS[panel.name](zone, player)
    if action is None or action == CLOSE:
        screen.close()
        player.screens[_CLOSED] = player.screens.pop(panel.name)
    else:
        try:
            entered = panel.read(values)
        except ValueError as error:
            raise Refused(*error.args) from None
        screen.press(action, entered)
        open_screen(zone, player, panel.name)
    zone.changed_owners[player.character] = player
    return True
