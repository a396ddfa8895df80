"""The client's copy of what the server shows it. It does no I/O: feed it messages with `apply`."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gridhold_shared import events as op
from gridhold_shared.codec import Frame
from gridhold_shared.directions import DX, DY, direction_of
from gridhold_shared.events import Details, State, Travel, in_view
from gridhold_shared.grid import Cell, Grid
from gridhold_shared.messages import (
    AnyMessage,
    Belongings,
    Gizmos,
    Invitation,
    KindInfo,
    Party,
    PartyMember,
    Scene,
    Welcome,
)
from gridhold_shared.panels import Dialogue, Panel

_LAST_STATE = max(State)


@dataclass(slots=True)
class Thing:
    """An object in view."""

    id: int
    kind: KindInfo
    x: int
    y: int
    facing: int
    state: int
    hp: int
    pace_ms: int
    details: Details

    @property
    def cell(self) -> Cell:
        return self.x, self.y

    @property
    def name(self) -> str:
        return self.details.get("name", self.kind.title)

    @property
    def max_hp(self) -> int:
        return self.details.get("max_hp", self.kind.max_hp)

    @property
    def solid(self) -> bool:
        """Whether it takes up its cell. The dead and open doors do not."""
        if self.kind.category == "door":
            return self.state != State.OPEN
        return self.kind.category in ("player", "monster", "npc", "chest") and self.state != State.DEAD

    def is_kept_from(self, action: str) -> bool:
        """Whether an effect forbids it to "move", "attack", "cast" or "use"."""
        return action in self.details.get("blocks", ())


# Called after each event is applied, with the op, the object (None for a private event) and the other fields.
# An object that passes out of view is reported as LEAVE.
Listener = Callable[[int, Thing | None, list[Any]], None]


class Mirror:
    def __init__(self) -> None:
        self.welcome: Welcome | None = None
        self.scene: Scene | None = None
        self.grid = Grid(0, 0, b"")
        self.things: dict[int, Thing] = {}
        self.tick = 0
        self.view: tuple[int, int] | None = None  # the centre chunk; a replay has none, and sees the whole zone
        self.mana = self.max_mana = 0
        self.belongings: Belongings | None = None
        self.panel: Panel | None = None
        self.dialogue: Dialogue | None = None  # the same, as a text and a list of choices
        self.gizmos: Gizmos | None = None
        self.party: list[PartyMember] = []  # the player too, unless they have none
        self.invitations: dict[int, Invitation] = {}  # those that wait, by number
        self.listeners: list[Listener] = []

    @property
    def me(self) -> Thing | None:
        """The player, from the first frame of a scene on."""
        return self.things.get(self.scene.you) if self.scene else None

    @property
    def guild(self) -> str | None:
        return self.me.details.get("guild") if self.me else None

    def party_here(self) -> dict[int, PartyMember]:
        """The other members who are in this zone, by their object's id."""
        scene = self.scene
        return {it.id: it for it in self.party if scene and it.zone == scene.zone_id and it.id not in (0, scene.you)}

    def apply(self, message: AnyMessage | Frame) -> None:
        match message:
            case list():
                self._apply_frame(message)
            case Scene():
                terrain = zlib.decompressobj().decompress(message.terrain, message.width * message.height)
                self.scene, self.grid = message, Grid(message.width, message.height, terrain)
                self.things, self.panel, self.dialogue, self.gizmos = {}, None, None, None
            case Welcome():
                self.welcome = message
            case Belongings():
                self.belongings = message.after(self.belongings)
            case Panel():
                self.panel = message if message.parts else None
                self.dialogue = message.as_dialogue() if message.parts and not message.optional else None
            case Party():
                self.party = message.members
            case Invitation() if message.choices:
                self.invitations[message.number] = message
            case Invitation():
                self.invitations.pop(message.number, None)
            case Gizmos():
                self.gizmos = message

    def _apply_frame(self, frame: Frame) -> None:
        self.tick, old_view = frame[0], self.view
        moved: list[Thing] = []
        for code, fields in op.read_events(frame, 1):
            thing = None
            if op.OPS[code].private:
                self._apply_private(code, fields)
            else:
                thing_id = fields.pop(0)
                if code == op.ENTER and thing_id in self.things:
                    continue
                thing = self._enter(thing_id, fields) if code == op.ENTER else self.things[thing_id]
                if code == op.SWAP:
                    code, fields = op.PLACE, [thing.x + DX[fields[0]], thing.y + DY[fields[0]], Travel.SWAP]
                self._change(thing, code, fields)
                if code <= op.PLACE:
                    moved.append(thing)
            for listener in self.listeners:
                listener(code, thing, fields)
        for thing in moved if self.view == old_view else list(self.things.values()):
            if self.view and not in_view(self.view, thing.x, thing.y) and thing.id in self.things:
                del self.things[thing.id]
                for listener in self.listeners:
                    listener(op.LEAVE, thing, [])

    def _apply_private(self, code: int, fields: list[Any]) -> None:
        if code == op.VIEW:
            self.view = fields[0], fields[1]
        elif code == op.MANA:
            self.mana, self.max_mana = fields

    def _enter(self, thing_id: int, fields: list[Any]) -> Thing:
        assert self.scene, "a frame follows its scene"
        kind, x, y, facing, state, hp, pace_ms, details = fields
        thing = Thing(thing_id, self.scene.kinds[kind], x, y, facing, _known(state), hp, pace_ms, details or Details())
        self.things[thing_id] = thing
        return thing

    def _change(self, thing: Thing, code: int, fields: list[Any]) -> None:
        if code <= op.LAST_STEP:
            thing.x, thing.y, thing.facing = thing.x + DX[code], thing.y + DY[code], code
        elif code == op.STATE:
            thing.state = fields[0] = _known(fields[0])
        elif code == op.HURT:
            thing.hp -= fields[0]
        elif code == op.HEAL:
            thing.hp += fields[0]
        elif code == op.FACE:
            thing.facing = fields[0]
        elif code == op.PLACE:
            x, y, travel = fields
            if travel == Travel.JUMP:
                thing.facing = direction_of(x - thing.x, y - thing.y)
            thing.x, thing.y = x, y
        elif code == op.PACE:
            thing.pace_ms = fields[0]
        elif code == op.BECOME and self.scene:
            thing.kind = self.scene.kinds[fields[0]]
        elif code == op.DETAILS:
            thing.details = fields[0] or Details()
        elif code == op.LEAVE:
            del self.things[thing.id]


def _known(state: int) -> int:
    return state if 0 <= state <= _LAST_STATE else State.IDLE
