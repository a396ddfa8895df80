"""What a party means in a zone. The host knows who is in which, and says so by an input."""

from gridhold_server.sim.rules import combat, stats, threat
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.zone_state import ZoneState


def affiliate(zone: ZoneState, player: PlayerState, party: int, guild: str) -> None:
    zone.set_party(player, party)
    player.guild = guild
    stats.refresh(zone, player.actor)
    if party and zone.plan.pvp:
        fellows = [
            it for member in members(zone, player) for it in (member.actor, *zone.objects.summons_of(member.actor))
        ]
        for fellow in fellows:
            hunters = [it for it in fellows if combat.are_in_one_party(it, fellow)]
            threat.call_off(zone, hunters, fellow, "joined the party")


def members(zone: ZoneState, player: PlayerState) -> list[PlayerState]:
    """Those who are in this zone, the player too."""
    return [zone.players[character] for character in sorted(zone.parties.get(player.party, ()))]


def shares(zone: ZoneState, victim: Actor, helpers: list[PlayerState]) -> list[tuple[PlayerState, int]]:
    """Who has a part in a kill, and their experience.

    A party's members split only what its own helpers have earned, so that a crowd takes nothing from a stranger.
    """
    xp, within = victim.kind.reward.xp, zone.world.party.share_within
    found: dict[PlayerState, int] = {}
    for helper in helpers:
        if not helper.party:
            found[helper] = -(-xp // len(helpers))
        elif helper not in found:
            party = members(zone, helper)
            near = [
                it for it in party if it in helpers or (it.actor.hp and it.actor.distance_to(*victim.cell) <= within)
            ]
            earned = xp * sum(it in helpers for it in party)
            found |= dict.fromkeys(near, -(-earned // (len(helpers) * len(near))))
    return list(found.items())
