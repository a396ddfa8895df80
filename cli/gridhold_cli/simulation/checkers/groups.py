from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, Violation, ZoneChecker
from gridhold_server.host.game import Game
from gridhold_server.model.inputs import Affiliate
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_server.sim.zone import Zone
from gridhold_server.store.memberships import Rank
from gridhold_shared.messages import PartyMember

NAME = "groups"


class Fellows(ZoneChecker):
    """In a pvp zone nobody hurts a member of their party or their pets, and no pet is after one anywhere."""

    name = NAME

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._wrong, hurt = "", zone.hooks.hurt

        def watched(state: ZoneState, victim: Actor, attacker: Actor | None, damage: int) -> None:
            if attacker and state.plan.pvp and _are_fellows(attacker, victim):
                self._wrong = f"{attacker!r} hurt {victim!r} of their party"
            hurt(state, victim, attacker, damage)

        zone.hooks = zone.hooks._replace(hurt=watched)

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        if self._wrong:
            raise self.violation(self._wrong)
        for actor in self.zone.engaged.values():
            if actor.target and _are_fellows(actor, actor.target):
                raise self.violation(f"{actor!r} is after {actor.target!r} of its party")


def check_zones(game: Game) -> None:
    """Each knows its players' parties and guilds, or is about to be told."""
    for presence in game.presences.by_id.values():
        if presence.zone and (player := presence.zone.zone.players.get(presence.id)):
            known = Affiliate(presence.id, player.party, player.guild)
            truth = Affiliate(presence.id, presence.party, presence.guild)
            if known != truth and truth not in presence.zone.inputs:
                raise Violation(NAME, f"{presence.zone.id} has {known}, where the host has {truth}")


def disagreement(game: Game, shown: dict[str, list[PartyMember]]) -> str:
    """With the database, of the host or of a client, by its player's name. It may last a few seconds."""
    features, society = game.world.features, game.store.society
    for presence in game.presences.by_id.values():
        name, ties = presence.account.name, society.ties(presence.id)
        groups = {group.kind: group for group in ties.groups if getattr(features, group.kind)}
        party, guild = groups.get("party"), groups.get("guild")
        members = [(it.name, it.rank is Rank.LEADER) for it in party.members.values()] if party else []
        if party and not (2 <= len(members) <= game.world.party.size and sum(leads for _, leads in members) == 1):
            return f"the party of {name} is saved as {members}"
        if guild and [it[0] for it in society.guilds()].count(guild.name) != 1:
            return f"the guild {guild.name} has not exactly one leader"
        saved = party.id if party else 0, guild.name if guild else "", ties.ignores if features.ignore else frozenset()
        if saved != (presence.party, presence.guild, presence.ignores):
            return f"{name} is saved with {saved}, but plays with {presence.party, presence.guild, presence.ignores}"
        if presence.account != game.store.accounts.get(presence.id):
            return f"{name} plays as {presence.account}, which is not what is saved"
        if [(it.name, it.leader) for it in shown[name]] != members:
            return f"{name} is not shown their party {members}"
    return ""


def _are_fellows(one: Actor, other: Actor) -> bool:
    players = {actor.principal.player for actor in (one, other)}
    parties = {player.party if player else 0 for player in players}
    return len(players) == 2 and len(parties) == 1 and 0 not in parties
