"""Keeps each party's members told of each other's health and whereabouts, also across processes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.bulletins import Bulletins, Fields
from gridhold_server.host.sessions.session import Presence
from gridhold_server.host.social.groups import Groups
from gridhold_server.net.link import pack
from gridhold_server.store.memberships import Rank
from gridhold_server.store.society import Group
from gridhold_shared.clock import to_ticks
from gridhold_shared.language import Text
from gridhold_shared.messages import Party, PartyMember
from gridhold_shared.translation import Language

LOOK_EVERY_TICKS = 5
MOVES_EVERY_TICKS = to_ticks(1)  # a client sees those who are near in its frames
PUBLISH_EVERY_TICKS = 10
REPEAT_TICKS = to_ticks(3)  # a bulletin may be lost, and a process may die
BELIEVED_TICKS = to_ticks(8)
GRACE_TICKS = to_ticks(1.5)  # so that a journey does not look like logging out
HERE = 0  # in place of a process
NO_PARTY = Party()
_LEADER = Rank.LEADER
_title = lru_cache(maxsize=1024)(Text)


Status = tuple[str, int, int, int, list[str]]  # zone, level, hp, max_hp and effects
Place = tuple[int, int, int]  # their object and its cell, if they are in this process


@dataclass(slots=True)
class Sighting:
    status: Status
    place: Place
    process: int
    until: int


class _Watch:
    def __init__(self, tick: int) -> None:
        self.message, self.told_at, self.leader_seen_at = NO_PARTY, tick, tick
        self.packed: dict[Language, bytes] = {}  # that message
        self.statuses: object = None
        self.places: object = None


class PartyStatus:
    def __init__(self, clock: Clock, groups: Groups, bulletins: Bulletins) -> None:
        self._clock, self._groups, self._bulletins = clock, groups, bulletins
        self.told: Callable[[Presence], None] = lambda _: None
        self._seen: dict[int, Sighting] = {}  # by account
        self._watches: dict[int, _Watch] = {}  # by party
        self._published: dict[int, tuple[int, Status]] = {}  # by account, with their party
        self._newly_heard: set[int] = set()  # parties
        bulletins.answer("party_status", self._hear)

    def members(self, party: Group) -> list[PartyMember]:
        return self._message(party).members

    def leader_away_seconds(self, party: Group) -> float:
        watch = self._watches.get(party.id)
        return (self._clock.ticks - watch.leader_seen_at) / to_ticks(1) if watch else 0

    def tell_of_none(self, presence: Presence) -> None:
        if not presence.party:
            self._tell(presence, NO_PARTY, {})

    def tick(self, *, strained: bool) -> None:
        ticks, groups, every = self._clock.ticks, self._groups, LOOK_EVERY_TICKS * (2 if strained else 1)
        if not (groups.by_id or self._watches or self._published):
            return
        parties = [it for it in groups.by_id.values() if it.kind == "party"] if groups.world.features.party else []
        for party in parties:
            if (party.id + ticks) % every == 0:
                self.look(party)
        if groups.store.shared and ticks % PUBLISH_EVERY_TICKS == 0:
            self._publish(parties)
        if ticks % REPEAT_TICKS == 0:
            self._seen = {account: it for account, it in self._seen.items() if it.until > ticks}
            self._watches = {it.id: self._watches[it.id] for it in parties if it.id in self._watches}

    def _sighting(self, account: int) -> Sighting | None:
        seen = self._seen.get(account)
        return seen if seen and seen.until > self._clock.ticks else None

    def look(self, party: Group) -> None:
        ticks, present = self._clock.ticks, self._groups.presences.by_id
        watch = self._watches.get(party.id) or self._watches.setdefault(party.id, _Watch(ticks))
        statuses: list[object] = [party, self._groups.world.content_hash]
        places, here = [], []
        for account, member in party.members.items():
            seen: Sighting | None
            if (presence := present.get(account)) and presence.party == party.id:
                here.append(presence)
            if presence and presence.zone and (player := presence.zone.zone.players.get(account)):
                actor, details = player.actor, player.actor.details or {}
                status = presence.zone.name, details.get("level", 1), actor.hp, actor.max_hp, details.get("effects", [])
                seen = self._seen[account] = Sighting(status, (actor.id, actor.x, actor.y), HERE, ticks + GRACE_TICKS)
            elif (seen := self._sighting(account)) is None:
                continue
            statuses += account, seen.status, seen.place[0]
            places.append(seen.place)
            if member.rank is _LEADER:
                watch.leader_seen_at = ticks
        if statuses != watch.statuses or (places != watch.places and ticks - watch.told_at >= MOVES_EVERY_TICKS):
            watch.statuses, watch.places, watch.told_at = statuses, places, ticks
            watch.message, watch.packed = self._message(party), {}
        for presence in here:
            self._tell(presence, watch.message, watch.packed)

    def _message(self, party: Group) -> Party:
        members, zones = [], self._groups.world.zones
        for account, member in party.members.items():
            fields: dict[str, object] = {"name": member.name, "leader": member.rank is _LEADER}
            if seen := self._sighting(account):
                (zone, level, hp, max_hp, effects), (actor, x, y) = seen.status, seen.place
                plan = zones.get(zone) or zones.get(zone.rpartition("#")[0])
                fields |= {
                    "online": True, "zone": zone, "zone_title": _title(plan.title) if plan else "", "id": actor,
                    "x": x, "y": y, "level": level, "hp": hp, "max_hp": max_hp, "effects": effects,
                }  # fmt: skip
            members.append(fields)
        return Party.model_validate({"members": members})

    def _tell(self, presence: Presence, message: Party, packed: dict[Language, bytes]) -> None:
        session = presence.session
        if session and session.welcomed and (session.party or NO_PARTY) is not message:
            session.party, language = message, session.link.language
            session.enclose(packed.get(language) or packed.setdefault(language, pack(message, language)))
            self.told(presence)

    def _publish(self, parties: list[Group]) -> None:
        """One bulletin for all who have changed, and whose party may have a member in another process."""
        present, repeats = self._groups.presences.by_id.keys(), self._clock.ticks % REPEAT_TICKS == 0
        now = {
            account: (party.id, seen.status)
            for party in parties
            if not present >= party.members.keys()
            for account in party.members
            if account in present and (seen := self._sighting(account)) and seen.process == HERE
        }
        changed = [
            (account, *it)
            for account, it in now.items()
            if repeats or it[0] in self._newly_heard or it != self._published.get(account)
        ]
        gone, self._published, self._newly_heard = sorted(self._published.keys() - now.keys()), now, set()
        if changed or gone:
            self._bulletins.tell_all("party_status", {"changed": changed, "gone": gone})

    def _hear(self, fields: Fields) -> None:
        process, ticks = fields.get("from", HERE), self._clock.ticks
        if process == HERE:
            return
        for account, party, status in fields["changed"]:
            if party in self._groups.by_id and account not in self._groups.presences.by_id:
                if not (seen := self._sighting(account)) or seen.process != process:
                    self._newly_heard.add(party)
                self._seen[account] = Sighting(tuple(status), (0, 0, 0), process, ticks + BELIEVED_TICKS)
        for account in fields["gone"]:
            if (seen := self._sighting(account)) and seen.process == process:
                seen.process, seen.until = -process, ticks + GRACE_TICKS
