"""Where the camera is: on a creature, or wherever it was moved."""

from typing import Final

from gridhold_client.mirror import Thing
from gridhold_client.window.replay.reel import Reel
from gridhold_client.window.world.camera import Point
from gridhold_client.window.world.view import WorldView
from gridhold_shared.grid import Cell
from gridhold_shared.messages import Scene

PAN_CELLS_PER_S: Final = 22


class Viewpoint:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.centre: Point = scene.width / 2 - 0.5, scene.height / 2 - 0.5
        self.followed: int | None = None
        self._automatic = True  # until the user takes over, it finds a player whenever it has none

    @property
    def cell(self) -> Cell:
        return round(self.centre[0]), round(self.centre[1])

    def follow(self, thing_id: int | None) -> None:
        self.followed, self._automatic = thing_id, False

    def follow_next_player(self, reel: Reel, direction: int) -> None:
        ids = sorted((player.id for player in reel.players()), reverse=direction < 0)
        if ids:
            self.follow(ids[(ids.index(self.followed) + 1) % len(ids)] if self.followed in ids else ids[0])

    def pan(self, across: float, down: float) -> None:
        self.follow(None)
        self._move_to((self.centre[0] + across, self.centre[1] + down))

    def subject(self, reel: Reel) -> Thing | None:
        return reel.whole.things.get(self.followed or 0)

    def update(self, reel: Reel, view: WorldView) -> None:
        if self._automatic and not self.subject(reel):
            self.followed = next((player.id for player in reel.players()), None)
        if thing := self.subject(reel):
            actor = view.playback.actors.get(thing.id)
            self._move_to(actor.position if actor else thing.cell)

    def _move_to(self, point: Point) -> None:
        self.centre = min(max(point[0], 0), self._scene.width - 1), min(max(point[1], 0), self._scene.height - 1)
