"""Moves the player at once, ahead of the server's answer. It does no I/O, and is told the time, in seconds.

    predictor = Predictor(client.mirror, client)
    predictor.update(now, held_direction)   # or predictor.follow(now, route), once a frame
    draw(predictor.position, predictor.height, predictor.facing)

The predicted cell is always the mirror's, plus the moves not yet answered, replayed with the server's own rule.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Final, Protocol

from gridhold_client.mirror import Mirror, Thing
from gridhold_client.motion import Glide, Position
from gridhold_client.navigation import Route, is_taken, portal_at, steps_between
from gridhold_shared import events as op
from gridhold_shared.events import State, Travel
from gridhold_shared.grid import Cell
from gridhold_shared.messages import Scene
from gridhold_shared.movement import jump_ms, jump_to, longest_rest_ms, step_ms, step_to

MAX_AHEAD_MS: Final = 1500  # of unanswered walking; past it the player waits for the server
MAX_UNANSWERED: Final = 24  # under the server's queue of 32, with room for attacks
MAX_CARRY_S: Final = 0.25  # of a long frame that is walked afterwards
CORRECTION_S: Final = 0.06  # in which an error on screen shrinks to a third
SNAP_CELLS: Final = 4  # a larger error is not glided over
PORTAL_WAIT_S: Final = 0.5  # for the new scene, after the step into a portal was answered


class Sent(Protocol):
    seq: int  # 0 if it could not be sent


class Sender(Protocol):
    """What the predictor needs of a Client."""

    def step(self, direction: int) -> Sent: ...
    def jump(self, direction: int) -> Sent: ...
    def turn(self, direction: int) -> Sent: ...


@dataclass(frozen=True, slots=True)
class _Move:
    direction: int
    cells: int  # 0 for a turn, 1 for a step, 2 for a jump

    def duration_ms(self, pace_ms: int) -> int:
        return (0, step_ms(pace_ms, self.direction), jump_ms(pace_ms))[self.cells]


class Predictor:
    """Its attributes are as of the last update, and mean nothing while `mirror.me` is None."""

    def __init__(self, mirror: Mirror, sender: Sender) -> None:
        self.cell: Cell = (0, 0)
        self.facing = 0
        self.position: Position = (0.0, 0.0)  # in cells; whole numbers when standing
        self.height = 0.0  # of a jump, from 0 to 1
        self.moving = False
        self._mirror = mirror
        self._sender = sender
        self._scene: Scene | None = None
        self._unanswered: dict[int, _Move] = {}
        self._doomed: set[int] = set()  # steps that were on their way when a stun or a root was heard of
        self._glide: Glide | None = None
        self._error: Position = (0.0, 0.0)  # what is shown, less what is predicted
        self._now = self._free_at = self._portal_until = -math.inf
        self._pace_ms = 0
        self._walking = self._teleported = self._jump_wanted = False
        mirror.listeners.append(self._on_event)

    def update(self, now: float, direction: int | None = None, *, jump: bool = False) -> None:
        """Walks in the held direction, sliding along walls. `jump` is remembered until the present step ends."""
        self._jump_wanted |= jump
        self._advance(now, lambda: self._steer(direction))

    def follow(self, now: float, route: Route) -> None:
        """In place of `update`, for click-to-move. It is over when `route.failed` or `route.arrived(self.cell)`."""

        def choose() -> _Move | None:
            direction = route.next_direction(self.cell)
            return None if direction is None else _Move(direction, 1)

        self._advance(now, choose)

    def _on_event(self, code: int, thing: Thing | None, fields: list[Any]) -> None:
        if code == op.APPLIED or code == op.REFUSED:
            self._unanswered.pop(fields[0], None)
            self._doomed.discard(fields[0])
        elif code == op.DETAILS and thing and thing is self._mirror.me and thing.is_kept_from("move"):
            # They stay given up once it ends. One that comes late enough to be applied then moves us on, never back.
            self._doomed.update(seq for seq, move in self._unanswered.items() if move.cells)
        elif code == op.PLACE and fields[2] == Travel.TELEPORT and thing is self._mirror.me:
            self._teleported = True

    def _advance(self, now: float, choose: Callable[[], _Move | None]) -> None:
        me = self._mirror.me
        if me is None:
            return
        fade = math.exp(min(self._now - now, 0) / CORRECTION_S)
        self._error = (self._error[0] * fade, self._error[1] * fade) if math.hypot(*self._error) > 0.01 else (0, 0)
        self._now = now
        self._reconcile(me)
        while self._free_at <= now:
            move = choose() if self._may_move(me) else None
            if move and move.cells and (self._doomed or me.is_kept_from("move")):
                may_turn = move.direction != self.facing and not me.is_kept_from("attack")  # the rooted still aim
                move = _Move(move.direction, 0) if may_turn else None
            # A step that follows another begins when that one ended, so speed does not depend on the frame rate.
            start = max(self._free_at, now - MAX_CARRY_S) if self._walking else now
            self._walking = move is not None and self._begin(move, start)
            self._jump_wanted = False
            if not self._walking:
                break
        self._show()

    def _reconcile(self, me: Thing) -> None:
        scene = self._mirror.scene
        if scene is not self._scene:
            self._teleported |= not (scene and self._scene and scene.zone_id == self._scene.zone_id)
            self._scene, self._portal_until = scene, -math.inf
            self._unanswered.clear()
            self._doomed.clear()
        if me.pace_ms > self._pace_ms:
            # Slowed: the server takes longer over the moves on their way, and we would stay that far ahead.
            self._free_at += (self._ahead_ms(me.pace_ms) - self._ahead_ms(self._pace_ms)) / 1000
        elif me.pace_ms < self._pace_ms and (latest := self._now + longest_rest_ms(me.pace_ms) / 1000) < self._free_at:
            self._free_at = latest  # the server cuts a crawling step short too
            self._glide = self._glide and Glide(self._glide.at(self._now), self.cell, self._now, latest)
        self._pace_ms = me.pace_ms
        cell, self.facing = me.cell, me.facing
        for seq, move in self._unanswered.items() if me.state != State.DEAD else ():
            if seq not in self._doomed:
                cell, self.facing = self._landing(cell, move) or cell, move.direction
        if self._teleported or steps_between(cell, self.cell) > SNAP_CELLS:
            self._glide, self._error, self._teleported = None, (0, 0), False
        elif cell != self.cell:
            x, y = self._glide.at(self._now) if self._glide else self.cell
            self._glide, self._error = None, (x + self._error[0] - cell[0], y + self._error[1] - cell[1])
        self.cell = cell

    def _may_move(self, me: Thing) -> bool:
        # A step sent after the one into a portal would be taken in the next zone.
        if self._unanswered and self._portal_until > -math.inf:
            self._portal_until = self._now + PORTAL_WAIT_S
        if self._now < self._portal_until:
            return False
        self._portal_until = -math.inf
        has_room = len(self._unanswered) < MAX_UNANSWERED and self._ahead_ms(me.pace_ms) < MAX_AHEAD_MS
        return has_room and me.state != State.DEAD

    def _ahead_ms(self, pace_ms: int) -> int:
        return sum(move.duration_ms(pace_ms) for move in self._unanswered.values())

    def _steer(self, direction: int | None) -> _Move | None:
        choices = [_Move(self.facing if direction is None else direction, 2)] if self._jump_wanted else []
        if direction is not None:
            choices.append(_Move(direction, 1))
            if direction & 1:
                choices += [_Move(direction - 1, 1), _Move((direction + 1) & 7, 1)]
        for move in choices:
            landing = self._landing(self.cell, move)
            if landing and not is_taken(self._mirror, landing):
                return move
        return None if direction is None or direction == self.facing else _Move(direction, 0)

    def _landing(self, cell: Cell, move: _Move) -> Cell | None:
        grid = self._mirror.grid
        spot = (step_to if move.cells == 1 else jump_to)(grid, grid.spot(*cell), move.direction) if move.cells else None
        return None if spot is None else grid.cell(spot)

    def _begin(self, move: _Move, start: float) -> bool:
        """Sends a move, and says whether the player is now on the way."""
        sender = self._sender
        seq = (sender.turn, sender.step, sender.jump)[move.cells](move.direction).seq
        if not seq:
            return False
        self._unanswered[seq], self.facing = move, move.direction
        landing = self._landing(self.cell, move)
        if landing is None:
            return False
        self._free_at = start + max(move.duration_ms(self._pace_ms), 1) / 1000
        self._glide = Glide(self.cell, landing, start, self._free_at, jump=move.cells == 2)
        self.cell = landing
        if portal_at(self._mirror, landing):
            self._portal_until = self._now + PORTAL_WAIT_S
        return True

    def _show(self) -> None:
        if self._glide and self._now >= self._glide.end:
            self._glide = None
        x, y = self._glide.at(self._now) if self._glide else self.cell
        self.position = (x + self._error[0], y + self._error[1])
        self.height = self._glide.height(self._now) if self._glide else 0.0
        self.moving = self._glide is not None
