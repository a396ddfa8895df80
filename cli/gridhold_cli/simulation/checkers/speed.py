from collections.abc import Sequence

from gridhold_cli.simulation.checkers.base import Event, ZoneChecker
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS
from gridhold_shared.movement import BANK_MS, longest_rest_ms, step_ms


class Speed(ZoneChecker):
    """Sending faster gains no attacks, and no distance beyond the bank at the pace of the moment."""

    name = "speed"

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._walked_until_ms: dict[int, int] = {}
        self._ready_ms: dict[tuple[int, str], int] = {}
        self._paces = {player.actor.id: player.actor.pace_ms for player in zone.players.values()}

    def check(self, events: Sequence[Event], outcome: Outcome) -> None:
        zone, now_ms = self.zone, self.zone.tick * TICK_MS
        players = {player.actor.id: player.actor for player in zone.players.values()}
        paces, self._paces = self._paces, {actor.id: actor.pace_ms for actor in players.values()}
        for code, body_id, fields in events:
            if body_id not in players:
                continue
            if code == op.PACE:
                if fields[0] < paces[body_id]:
                    latest_ms = now_ms + longest_rest_ms(fields[0])
                    self._walked_until_ms[body_id] = min(self._walked_until_ms.get(body_id, 0), latest_ms)
                paces[body_id] = fields[0]
            elif code <= op.LAST_STEP:
                until_ms = max(self._walked_until_ms.get(body_id, 0), now_ms - BANK_MS)
                if until_ms > now_ms:
                    raise self.violation(f"{players[body_id]!r} walks too fast")
                self._walked_until_ms[body_id] = until_ms + step_ms(paces[body_id], code)
            elif code == op.ATTACK:
                skill = zone.world.skill_infos[fields[0]]
                if self._ready_ms.get((body_id, skill.name), 0) > now_ms:
                    raise self.violation(f"{players[body_id]!r} used {skill.name} before its cooldown was over")
                self._ready_ms[body_id, skill.name] = now_ms + skill.cooldown_ms
