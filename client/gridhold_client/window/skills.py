"""When each of the player's skills may next be sent.

The server keeps the real cooldowns. These run from the moment of sending, so an attack sent when one ends arrives as
the server's ends. One that came early would hold up the steps queued behind it.
"""

import math
from collections.abc import Callable
from typing import Any, Final, NamedTuple

from gridhold_client.client import Client
from gridhold_client.mirror import Thing
from gridhold_shared import events as op
from gridhold_shared.clock import TICK_MS
from gridhold_shared.events import State
from gridhold_shared.grid import Cell
from gridhold_shared.messages import SkillInfo

RETRY_S: Final = 0.25  # after a refusal


class Cooldown(NamedTuple):
    began: float
    ends: float


class Skills:
    def __init__(self, client: Client, clock: Callable[[], float]) -> None:
        self.swung_at = -math.inf  # when the last melee attack was sent, unless it was refused
        self._client, self._clock = client, clock
        self._cooldowns: dict[str, Cooldown] = {}
        self._sent: dict[int, str] = {}  # the skills not yet answered, by seq
        self._busy_until = -math.inf
        client.mirror.listeners.append(self._on_event)

    @property
    def bar(self) -> list[SkillInfo | None]:
        """By slot. A slot is None for the moment in a reload when the bar names a skill that the scene lacks."""
        mirror = self._client.mirror
        by_name = {skill.name: skill for skill in mirror.scene.skills} if mirror.scene else {}
        return [by_name.get(name) for name in mirror.belongings.skills] if mirror.belongings else []

    def in_slot(self, slot: int | None) -> SkillInfo | None:
        return None if slot is None else next(iter(self.bar[slot:]), None)

    @property
    def weapon_slot(self) -> int | None:
        """The first skill that is for foes, with which a click fights."""
        return next((slot for slot, it in enumerate(self.bar) if it and not it.friendly and it.shape != "self"), None)

    def affordable(self, slot: int | None) -> bool:
        skill = self.in_slot(slot)
        return skill is not None and skill.cost <= self._client.mirror.mana

    def is_forbidden(self, skill: SkillInfo) -> bool:
        me = self._client.mirror.me
        return me is not None and (me.is_kept_from("attack") or (skill.cost > 0 and me.is_kept_from("cast")))

    def cooling(self, skill: SkillInfo) -> tuple[float, float]:
        """The seconds left, and their share of the whole."""
        began, ends = self._cooldowns.get(skill.name, (0, -math.inf))
        left = ends - self._clock()
        return (left, left / (ends - began)) if left > 0 else (0, 0)

    def use(self, slot: int, at: Cell | None) -> bool:
        """False if it cannot be sent yet."""
        skill, now, me = self.in_slot(slot), self._clock(), self._client.mirror.me
        if not skill or not me or me.state == State.DEAD or now < self._busy_until or self.cooling(skill)[0]:
            return False
        if self.is_forbidden(skill):
            return False
        if seq := self._client.attack(slot, at).seq:
            self._sent[seq] = skill.name
            self._start(skill, now)
            self.swung_at = now if skill.shape == "melee" else -math.inf
        return bool(seq)

    def _start(self, skill: SkillInfo, at: float) -> None:
        self._cooldowns[skill.bar_name] = Cooldown(at, at + skill.cooldown_ms / 1000)
        self._busy_until = at + (skill.windup_ms + TICK_MS) / 1000

    def _on_event(self, code: int, thing: Thing | None, fields: list[Any]) -> None:
        mirror = self._client.mirror
        if code in (op.APPLIED, op.REFUSED):
            if (name := self._sent.pop(fields[0], None)) and code == op.REFUSED:
                now = self._busy_until = self._clock()
                self._cooldowns[name] = Cooldown(now, now + RETRY_S)
                self.swung_at = -math.inf
        elif code == op.COOLDOWN and mirror.scene:
            skill, ends = mirror.scene.skills[fields[0]], self._clock() + fields[1] / 1000
            self._cooldowns[skill.bar_name] = Cooldown(ends - max(skill.cooldown_ms, fields[1], 1) / 1000, ends)
        elif code == op.ATTACK and thing is mirror.me and mirror.scene:
            skill = mirror.scene.skills[fields[0]]  # only now is it known which hit of a combo that was
            if cooldown := self._cooldowns.get(skill.bar_name):
                self._start(skill, cooldown.began)
