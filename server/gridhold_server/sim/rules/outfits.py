"""How a player is drawn: their look, and what they wear. Others see a change only once it is committed."""

from gridhold_server.model.inputs import ShowOutfit
from gridhold_server.model.ledger import Outfit
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.zone_state import ZoneState


def look_in(player: PlayerState, outfit: Outfit) -> str:
    """One that is not offered to them stays saved, and meanwhile they look as their class does."""
    return outfit.look if outfit.look in player.spec.looks else player.spec.sprite


def layers_of(zone: ZoneState, player: PlayerState, outfit: Outfit) -> list[str]:
    """The sprites to draw over them, the lowest first."""
    kinds, slots = zone.world.items, player.spec.slots
    specs = [spec for name in outfit.items if name in kinds and (spec := kinds[name].spec).worn]
    specs.sort(key=lambda spec: (spec.worn_order, slots.index(spec.slot) if spec.slot in slots else 0))
    return [spec.worn for spec in specs]


def note_change(zone: ZoneState, player: PlayerState) -> None:
    """After a transaction. What nobody could see need not wait for the database."""
    before, player.outfit = player.outfit, player.present_outfit()
    if (after := player.outfit) == before:
        return
    is_alike = after.look == before.look and layers_of(zone, player, after) == layers_of(zone, player, before)
    if is_alike and player.shown_outfit == before:
        player.shown_outfit = after
    else:
        show_when_committed(zone, player)


def show_when_committed(zone: ZoneState, player: PlayerState) -> None:
    zone.out.after_commit.append(ShowOutfit(player.character, player.outfit))
