"""The screen of a player who has joined: the world, the panels over it, and the controls."""

from collections.abc import Callable
from typing import Final

import pygame
from pygame import Event

from gridhold_client.assets import Assets
from gridhold_client.client import Client, Status
from gridhold_client.sounds import Sounds
from gridhold_client.window.audio import Audio
from gridhold_client.window.controls import Controls
from gridhold_client.window.hotbar import Hotbar
from gridhold_client.window.hud import Hud
from gridhold_client.window.language_switch import LanguageSwitch
from gridhold_client.window.panels.banners import draw_death, draw_message_box
from gridhold_client.window.panels.items import item_tooltip
from gridhold_client.window.pilot import Pilot
from gridhold_client.window.skills import Skills
from gridhold_client.window.ui.canvas import Canvas
from gridhold_client.window.ui.palette import GOLD, INK, PAPER, RED, SKY, VIOLET
from gridhold_client.window.world.effects import Number
from gridhold_client.window.world.view import WorldView
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.codec import Frame
from gridhold_shared.events import State
from gridhold_shared.language import Text, joined
from gridhold_shared.messages import AnyMessage, Belongings, Notice, Sound

KEYBOARD_EVENTS: Final = (pygame.KEYDOWN, pygame.TEXTINPUT, pygame.TEXTEDITING)


class Game:
    """Make it before the client starts, so that it hears every message."""

    def __init__(self, client: Client, audio: Audio, clock: Callable[[], float], language: LanguageSwitch) -> None:
        self.client = client
        self.assets = Assets(client)
        self.sounds = Sounds(client, self.assets)
        audio.library = self.sounds.read
        self.view = WorldView(client.mirror, audio)
        self.skills = Skills(client, clock)
        self.pilot = Pilot(client, self.skills)
        self.hotbar = Hotbar(client, clock)
        self.controls = Controls(client, self.pilot, self.skills, self.hotbar, self.view)
        self.hud = Hud(
            client, self.skills, self.hotbar, audio, language, clock, lambda place: self.controls.want(place, clock())
        )
        self.controls.chosen_friend = self.hud.together.chosen_friend
        self.controls.complain = lambda text: self.hud.notify(Notice(tone="error", text=text))
        self.art: ZoneArt | None = None
        self._audio, self._clock = audio, clock
        self._owned: Belongings | None = None
        client.hooks.append(self._on_message)

    def handle(self, event: Event) -> None:
        """Is given every event but the clicks that a widget took."""
        now = self._clock()
        self.controls.release(event)
        if event.type in KEYBOARD_EVENTS:
            if not self.hud.handle(event) and event.type == pygame.KEYDOWN:
                self.controls.press(event.scancode, now)
        elif event.type == pygame.MOUSEMOTION:
            self.controls.point(now)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            thing = self.view.thing_at(event.pos)
            if (
                self.hud.inspecting
                and event.button == pygame.BUTTON_LEFT
                and thing
                and thing.kind.category in ("monster", "player")
            ):
                self.hud.select(thing.id)
            elif not (thing and event.button == pygame.BUTTON_LEFT and self.hud.together.click_player(thing)):
                self.controls.click(event.button, event.pos, now)

    def update(self) -> None:
        mirror, predictor, now = self.client.mirror, self.pilot.predictor, self._clock()
        if (scene := mirror.scene) and not (self.art and self.art.scene is scene):
            if self.art and self.art.scene.zone_id != scene.zone_id:  # the old art will do through a reload
                self.art = None
                self._audio.play("portal")
            if self.assets.ready:
                self.art = ZoneArt(scene, mirror.grid, self.assets.read)
        on_the_ground = not predictor.height
        if self.art:
            self.controls.update(now)
        if on_the_ground and predictor.height:
            self._audio.play("jump")
        self.view.update(now)
        if mirror.scene:
            self.view.director.know_party({*mirror.party_here()}, self.view.playback.actors, mirror.scene)
        self.sounds.fetch()
        if mirror.me and self.art and (actor := self.view.playback.actors.get(mirror.me.id)):
            actor.position, actor.height, actor.moving = predictor.position, predictor.height, predictor.moving
            actor.thing.facing = predictor.facing
            self.view.director.animations[actor.thing.id].readied_ms = self.skills.swung_at * 1000

    def draw(self, canvas: Canvas, fps: float) -> None:
        self._draw_play(canvas, fps)
        client, assets = self.client, self.assets
        if client.status is Status.RECONNECTING:
            draw_message_box(
                canvas, joined([Text("Reconnecting"), "." * (int(canvas.now_ms / 400) % 4)], ""), client.reason
            )
        elif client.status is Status.PLAYING and not self.art and not assets.ready and not assets.error:
            done, total = assets.done_bytes / 1024, assets.total_bytes / 1024
            words = Text("Fetching the map and its art: {done:,.0f} of {total:,.0f} KiB", done=done, total=total)
            draw_message_box(canvas, client.scene.title, words, {}, assets.progress)

    def _draw_play(self, canvas: Canvas, fps: float) -> None:
        mirror, view, art = self.client.mirror, self.view, self.art
        actor = view.playback.actors.get(art.scene.you) if art else None
        if not art or not actor:
            canvas.surface.fill(INK)
            return
        self._mark_the_ground()
        view.draw(canvas.surface, art, self.pilot.predictor.position, mirror.gizmos if self.hud.inspecting else None)
        dead = actor.thing.state == State.DEAD
        if dead:
            draw_death(canvas, canvas.now_ms - view.director.animations[actor.thing.id].died_ms)
        self.hud.draw(canvas, view, art, actor.thing, None if dead else self.pilot.within_reach(), fps)
        self.controls.pointer = None if canvas.hotspot_under_pointer() or min(canvas.pointer) < 0 else canvas.pointer_px
        pointed = mirror.things.get(view.hovered) if view.hovered is not None and self.controls.pointer else None
        if pointed and "uid" in pointed.details and mirror.belongings:
            count = pointed.details.get("amount", 1)
            canvas.tooltip(canvas.area, *item_tooltip(pointed.kind, art.scene, mirror.belongings, count=count))

    def _mark_the_ground(self) -> None:
        view, pilot, pointer = self.view, self.pilot, self.controls.pointer
        hovered = view.thing_at(pointer) if pointer else None
        view.hovered, view.cursors = hovered.id if hovered else None, []
        for thing_id in (view.hovered, pilot.target):
            if thing_id is not None and (actor := view.playback.actors.get(thing_id)):
                view.cursors.append((actor.position, RED if view.director.animations[thing_id].style.hostile else GOLD))
        if (friend := self.hud.together.chosen_friend()) and (actor := view.playback.actors.get(friend.id)):
            view.cursors.append((actor.position, SKY))
        if pilot.route and pilot.target is None:
            view.cursors.append((pilot.route.goal, PAPER))

    def _on_message(self, message: AnyMessage | Frame) -> None:
        if isinstance(message, Sound):
            self._audio.play_when_here(message.name)
        if not isinstance(message, Belongings):
            return
        before, self._owned = self._owned or message, message
        (x, y), now_ms, effects = self.pilot.predictor.position, self._clock() * 1000, self.view.director.effects
        if message.xp > before.xp:
            effects.append(Number((x, y - 0.9), now_ms, VIOLET, Text("+{n} xp", n=message.xp - before.xp)))
        if message.gold > before.gold:
            effects.append(Number((x, y - 0.5), now_ms, GOLD, Text("+{n} gold", n=message.gold - before.gold)))
        if message.gold != before.gold:
            self._audio.play("coin")
        elif message.bag != before.bag:
            self._audio.play("pickup")
