"""Turns events, as they fall due, into animations, effects and sounds."""

from collections import deque
from collections.abc import Callable
from typing import Final

from gridhold_client.interpolation import Actor, Event
from gridhold_client.motion import Position
from gridhold_client.window.ui.palette import DIM, GOLD, GREEN, ICE, ORANGE, PAPER, RED, SALMON, VIOLET, WHITE
from gridhold_client.window.world.animation import CALM, STRIKE_MS, Animation
from gridhold_client.window.world.effects import Blast, Effect, Number, Sparks, Swing
from gridhold_client.window.world.marks import role_of
from gridhold_shared import events as op
from gridhold_shared.events import State, Travel
from gridhold_shared.language import Text
from gridhold_shared.messages import Scene, SkillInfo

MAX_EFFECTS: Final = 160  # in a large battle the oldest go early
MIN_FLASH_GAP_MS: Final = 340  # so that a creature under a party's blows does not strobe
USUAL_SOUNDS: Final = {"melee": "swing", "area": "", "self": ""}
OUTCOMES: Final = {"miss": (Text("Miss"), DIM), "absorbed": (Text("Absorbed"), ICE), "immune": (Text("Immune"), VIOLET)}


class Director:
    def __init__(self, sound: Callable[[str, Position], None]) -> None:
        self.animations: dict[int, Animation] = {}
        self.effects: deque[Effect] = deque(maxlen=MAX_EFFECTS)
        self._sound = sound
        self._party: set[int] = set()

    def know_party(self, party: set[int], actors: dict[int, Actor], scene: Scene) -> None:
        if party != self._party:
            self._party = party
            for thing_id, actor in actors.items():
                self.animations[thing_id].style = role_of(scene, actor.thing, party).value

    def play(self, event: Event, scene: Scene, tick: float, now_ms: float) -> None:
        actor, fields = event.actor, event.fields
        thing, at = actor.thing, actor.position
        if event.op == op.ENTER:
            self.animations[thing.id] = Animation(
                thing.state, role_of(scene, thing, self._party).value, level=thing.details.get("level", 1)
            )
        animation = self.animations[thing.id]
        match event.op:
            case op.ENTER if thing.kind.category == "warning" and not thing.details.get("harmless"):
                self._sound("warning", at)
            case op.LEAVE:
                del self.animations[thing.id]
                self._leave(actor, animation, tick, now_ms)
            case op.ATTACK:
                animation.skill, animation.attack_facing = scene.skills[fields[0]], thing.facing
                animation.attacked_ms, animation.struck = now_ms, False
            case op.INTERRUPT:
                animation.skill = None
            case op.HURT if thing.hp != thing.max_hp:  # or it is only that their most health has dropped
                if now_ms - animation.hurt_ms >= MIN_FLASH_GAP_MS:
                    animation.hurt_ms = now_ms
                self._hurt(actor, animation, fields[0], thing.id == scene.you, now_ms)
            case op.OUTCOME:
                animation.critical = fields[0] == "critical"
                if fields[0] in OUTCOMES and now_ms >= animation.said_until.get(fields[0], 0):
                    animation.said_until[fields[0]] = now_ms + Number.LASTS_MS  # or a crowd's misses bury it
                    word, colour = OUTCOMES[fields[0]]
                    self.effects.append(Number((at[0], at[1] - 0.8), now_ms, colour, word, is_word=True))
            case op.BECOME:
                self.effects.append(Sparks(at, now_ms, GOLD, count=18, reach=1.2, fall=-1.2))
            case op.HEAL if fields[0] * 20 > thing.max_hp and animation.state != State.DEAD:  # not each slow regain
                self.effects.append(Number(at, now_ms, GREEN, f"+{fields[0]}"))
                self.effects.append(Sparks(at, now_ms, GREEN, reach=0.6, fall=-0.9))
            case op.STATE:
                self._change_state(actor, animation, now_ms)
            case op.PLACE if fields[2] == Travel.JUMP and thing.id != scene.you:
                self._sound("jump", at)
            case op.PLACE if fields[2] == Travel.TELEPORT:
                self.effects.append(Sparks(thing.cell, now_ms, ICE, count=12, fall=-0.8))
            case op.SAY:
                animation.speech, animation.speech_ends_ms = fields[0], now_ms + min(3000 + 60 * len(fields[0]), 15_000)
            case op.DETAILS:
                animation.style = role_of(scene, thing, self._party).value
                self._change_level(actor, animation, now_ms)

    def advance(self, actors: dict[int, Actor], scene: Scene, now_ms: float) -> None:
        """Lands the attacks whose wind-up is over, and drops what has ended."""
        for thing_id, actor in actors.items():
            animation = self.animations[thing_id]
            if not (skill := animation.skill):
                continue
            past_ms = now_ms - animation.attacked_ms - skill.windup_ms
            if past_ms >= STRIKE_MS:
                animation.skill = None
            elif past_ms >= 0 and not animation.struck:
                animation.struck = True
                self._strike(actor, skill, animation.attack_facing, scene, now_ms)
        while self.effects and now_ms - self.effects[0].born_ms >= self.effects[0].LASTS_MS:
            self.effects.popleft()

    def _strike(self, actor: Actor, skill: SkillInfo, facing: int, scene: Scene, now_ms: float) -> None:
        if skill.shape == "melee":
            combo = [each.name for each in scene.skills if each.bar_name == skill.bar_name]
            hit = combo.index(skill.name) if skill.name in combo else 0
            finisher = 0 < hit == len(combo) - 1
            colour = GOLD if finisher else SALMON if self.animations[actor.thing.id].style.hostile else ICE
            reach = skill.range + (0.6 if finisher else 0.25)
            self.effects.append(Swing(actor.position, now_ms, colour, facing, reach, backhand=hit % 2 == 1))
        if skill.shape == "self":
            self.effects.append(Blast(actor.position, now_ms, ICE, 0.9))
        if sound := skill.sound or USUAL_SOUNDS.get(skill.shape, "shoot"):
            self._sound(sound, actor.position)

    def _hurt(self, actor: Actor, animation: Animation, amount: int, is_player: bool, now_ms: float) -> None:
        heavy = amount * 4 >= actor.thing.max_hp
        colour = SALMON if is_player or not animation.style.hostile else GOLD if heavy else WHITE
        critical, animation.critical = animation.critical, False
        drift = (0.9, -0.7, 0.5, -1.0)[animation.blows % 4]
        animation.blows += 1
        self.effects.append(Sparks(actor.position, now_ms, RED if is_player else GOLD))
        if critical:
            self.effects.append(Sparks(actor.position, now_ms, ORANGE, count=12, reach=1.2))
        text, colour = (f"{amount}!", ORANGE) if critical else (str(amount), colour)
        self.effects.append(Number(actor.position, now_ms, colour, text, drift, large=heavy or is_player or critical))
        self._sound("hurt" if is_player else "hit", actor.position)

    def _change_state(self, actor: Actor, animation: Animation, now_ms: float) -> None:
        state, before = actor.thing.state, animation.state
        animation.state = state
        if state == State.DEAD:
            animation.died_ms, animation.skill = now_ms, None
            self.effects.append(Sparks(actor.position, now_ms, DIM, count=12, reach=1.1, fall=-0.3))
            self._sound("death", actor.position)
        elif state in (State.CHASE, State.ATTACK) and before in CALM and animation.style.hostile:
            animation.alerted_ms = now_ms
        elif state == State.OPEN:
            self._sound("click", actor.position)

    def _change_level(self, actor: Actor, animation: Animation, now_ms: float) -> None:
        level, before = actor.thing.details.get("level", 1), animation.level
        animation.level = level
        if level > before:
            self.effects.append(Blast(actor.position, now_ms, GOLD, 1.6))
            self.effects.append(Sparks(actor.position, now_ms, VIOLET, count=18, reach=1.4, fall=-1.5))
            self._sound("level", actor.position)

    def _leave(self, actor: Actor, animation: Animation, tick: float, now_ms: float) -> None:
        thing = actor.thing
        if thing.kind.category == "projectile":
            self.effects.append(Sparks(actor.position, now_ms, PAPER, count=4, reach=0.4))
        elif thing.kind.category == "warning" and tick >= thing.details.get("ticks", [0, 0])[1]:  # else broken off
            radius, colour = thing.details.get("radius", 1) + 0.5, ICE if thing.details.get("harmless") else ORANGE
            self.effects.append(Blast(actor.position, now_ms, colour, radius))
            self.effects.append(Sparks(actor.position, now_ms, colour, count=24, reach=radius * 1.2))
            self._sound("blast", actor.position)
