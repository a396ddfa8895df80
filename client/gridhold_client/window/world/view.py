"""The world as a Mirror has it, on whatever clock and around whatever point it is given.

view = WorldView(mirror, audio)
view.update(now)                  # once a frame, in seconds
view.draw(surface, art, centre)
"""

from pygame import Surface

from gridhold_client.interpolation import Playback
from gridhold_client.mirror import Mirror, Thing
from gridhold_client.sides import Stance, stance
from gridhold_client.window.audio import Audio
from gridhold_client.window.ui import font
from gridhold_client.window.ui.canvas import interface_scale
from gridhold_client.window.ui.palette import ICE, Colour
from gridhold_client.window.world import ground
from gridhold_client.window.world.camera import Camera, Point
from gridhold_client.window.world.director import Director
from gridhold_client.window.world.effects import draw_effects
from gridhold_client.window.world.figures import Figure, draw_figures
from gridhold_client.window.world.gizmos import GizmoPainter
from gridhold_client.window.world.labels import draw_labels
from gridhold_client.window.world.score import Score
from gridhold_client.window.world.surround import draw_surround
from gridhold_client.window.world.zone_art import ZoneArt
from gridhold_shared.events import State
from gridhold_shared.messages import Gizmos


class WorldView:
    def __init__(self, mirror: Mirror, audio: Audio) -> None:
        self.playback = Playback(mirror)
        self.director = Director(self._sound_at)
        self.camera = Camera()
        self.figures: list[Figure] = []  # as last drawn, from the back to the front
        self.hovered: int | None = None  # the id of a thing to name
        self.cursors: list[tuple[Point, Colour]] = []  # places to mark on the ground
        self._mirror, self._audio = mirror, audio
        self._score = Score()
        self.music = ""
        self._gizmo_painter = GizmoPainter()
        self._zone: str | None = None
        self.centre: Point = (0, 0)
        self._now_ms = 0.0

    def update(self, now: float) -> None:
        self._now_ms = now * 1000
        events = self.playback.update(now)
        if not (scene := self._mirror.scene):
            return
        if scene.zone_id != self._zone:
            self._zone, self.director, self.figures = scene.zone_id, Director(self._sound_at), []
            self._score = Score()
        for event in events:
            self.director.play(event, scene, self.playback.tick, self._now_ms)
        self.director.advance(self.playback.actors, scene, self._now_ms)
        self.music = self._score.music(scene, self._mirror.things.values(), now)

    def thing_at(self, pixel: tuple[int, int], *, friends_first: bool = False) -> Thing | None:
        """The frontmost living thing other than the player whose picture or cell is there.

        A friend comes last, so that a pet does not take the click that was meant for whom it fights.
        """
        scene, half_px, found = self._mirror.scene, self.camera.cell_px // 2, None
        for figure in reversed(self.figures):
            actor, x, y, body = figure.actor, figure.x, figure.y, figure.body
            if body.collidepoint(pixel) or (abs(pixel[0] - x) < half_px and abs(pixel[1] - y) < half_px):
                thing = actor.thing
                if (
                    scene
                    and thing.id != scene.you
                    and thing.state != State.DEAD
                    and thing.kind.category != "projectile"
                ):
                    if (stance(scene, thing) is Stance.FRIEND) == friends_first:
                        return thing
                    found = found or thing
        return found

    def draw(self, surface: Surface, art: ZoneArt, centre: Point, gizmos: Gizmos | None = None) -> None:
        camera, now_ms, scale = self.camera, self._now_ms, interface_scale(*surface.size)
        self.centre = centre
        camera.look_at(centre, surface.size, art.grid, art.scene.cell_pixels)
        corner = camera.left / camera.cell_px, camera.top / camera.cell_px
        if not ground.cell_rect(camera, 0, 0, art.grid.width, art.grid.height).contains(surface.get_rect()):
            draw_surround(surface, camera, art.painter, art.grid)
        art.painter.draw_below(surface, *corner, camera.cell_px, int(now_ms))
        self._draw_ground(surface, art)
        animations = self.director.animations
        cast = [(actor, animations[thing_id]) for thing_id, actor in self.playback.actors.items()]
        self.figures = draw_figures(surface, camera, art, cast, now_ms)
        art.painter.draw_above(surface, *corner, camera.cell_px, int(now_ms))
        signs = []
        for portal in art.scene.portals:
            area = ground.cell_rect(camera, portal.x, portal.y, portal.width, portal.height)
            if shown := area.clip(surface.get_rect()):
                title = font.render(portal.title, ICE, scale, True)
                signs.append(surface.blit(title, title.get_rect(midbottom=shown.midtop).clamp(surface.get_rect())))
        if gizmos:
            self._gizmo_painter.draw(surface, camera, gizmos, self.playback.actors, scale)
        speech = draw_labels(surface, self.figures, scale, camera.zoom, now_ms, art.scene, centre, self.hovered, signs)
        draw_effects(surface, camera, self.director.effects, now_ms, scale)
        surface.fblits(speech)

    def _draw_ground(self, surface: Surface, art: ZoneArt) -> None:
        for portal in art.scene.portals:
            ground.draw_portal(surface, self.camera, portal, self._now_ms)
        for thing_id, actor in self.playback.actors.items():
            category, animation = actor.thing.kind.category, self.director.animations[thing_id]
            if category == "warning":
                ground.draw_warning(surface, self.camera, art.grid, actor, self.playback.tick)
            elif (
                category == "monster"
                and animation.style.hostile
                and (done := animation.wind_up(self._now_ms)) is not None
            ):
                ground.draw_wind_up(surface, self.camera, art.grid, actor, animation, done)
        for place, colour in self.cursors:
            ground.bracket_cell(surface, self.camera, place, colour)

    def _sound_at(self, name: str, place: Point) -> None:
        self._audio.play(name, place[0] - self.centre[0], place[1] - self.centre[1])
