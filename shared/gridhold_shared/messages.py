"""What a server sends besides frames: one msgpack map per WebSocket message, with a `type` key."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from gridhold_shared.grid import MAX_SIDE, Cell
from gridhold_shared.panels import Panel
from gridhold_shared.requests import AssetHash, Coordinate

Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]
Category = Literal["player", "monster", "npc", "chest", "door", "item", "projectile", "warning"]
Shape = Literal["melee", "line", "shot", "area"]
GoodbyeCode = Literal[
    "version",  # the client speaks another protocol version
    "bad_message",
    "flood",
    "too_slow",  # it stopped reading, or took too long to say hello
    "denied",  # a wrong password or invite, a name that is taken, guests switched off
    "expired",  # the token is no longer valid
    "busy",  # worth retrying shortly
    "full",
    "banned",
    "kicked",
    "replaced",  # the character was logged in elsewhere
    "shutdown",  # worth retrying shortly
    "moved",  # connect to `url`, and resume there, with `token` if there is one
]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True)


class Welcome(Message):
    type: Literal["welcome"] = "welcome"
    world: str
    name: str
    token: str = Field(repr=False)  # resumes this character
    guest: bool
    admin: bool


class Goodbye(Message):
    """The last message on a connection. Its form is the same in every protocol version."""

    type: Literal["goodbye"] = "goodbye"
    code: GoodbyeCode
    reason: str  # a sentence for the player
    url: str = ""
    token: str = Field(default="", repr=False)


class KindInfo(Message):
    name: str
    title: str
    category: Category
    sprite: str  # a key of Scene.sprites
    max_hp: int = 0
    boss: bool = False
    slot: str | None = None  # for an item that can be equipped
    description: str = ""


class SkillInfo(Message):
    name: str
    title: str
    shape: Shape
    icon: str  # a key of Scene.sprites, or empty
    range: float
    radius: float
    cost: int
    windup_ms: int
    cooldown_ms: int  # from the start of the wind-up
    bar_name: str  # the skill on the bar whose cooldown this starts: for a later hit of a combo, the first


class PortalInfo(Message):
    x: Coordinate
    y: Coordinate
    width: Side
    height: Side
    zone: str
    title: str


class Scene(Message):
    """Sent on entering a zone and after a reload. The mirror starts empty, and the next frame fills it."""

    type: Literal["scene"] = "scene"
    zone: str
    title: str
    you: int  # the player's object id
    width: Side
    height: Side
    terrain: bytes = Field(repr=False)  # zlib of one byte per cell, row by row
    safe: bool
    pvp: bool  # players can hurt each other, and so do not swap cells
    portals: list[PortalInfo]
    kinds: list[KindInfo]  # ENTER's `kind` is an index into this
    skills: list[SkillInfo]  # ATTACK's `skill` is an index into this
    sprites: dict[str, AssetHash]  # "terrain" draws a map that has no scenery
    scenery: AssetHash | None
    assets: dict[AssetHash, int]  # the size of everything that drawing this zone needs


class BagItem(Message):
    uid: int
    kind: str  # the name of a KindInfo of category "item", unless the world no longer has it
    equipped: bool = False


class Belongings(Message):
    """Everything the player owns. It is sent only once it is committed to the database."""

    type: Literal["belongings"] = "belongings"
    gold: int
    xp: int
    level: int
    level_xp: int  # where this level began
    next_level_xp: int | None
    attack: int
    defence: int
    bag: list[BagItem]
    bag_size: int
    skills: list[str]  # the skill bar, by slot
    goals: list[str]  # what the quest log shows


class ChatLine(Message):
    type: Literal["chat"] = "chat"
    channel: Literal["nearby", "world", "whisper"]
    sender: str
    to: str = ""
    text: str


class Notice(Message):
    type: Literal["notice"] = "notice"
    tone: Literal["info", "reward", "error", "announcement"] = "info"
    answers: Literal["register"] | None = None  # the request that it refuses
    text: str


class Gizmo(Message):
    """What one monster is up to."""

    id: int
    state: str
    home: Cell
    leash: float
    target: int | None
    path: list[Cell]
    destination: Cell | None
    circles: dict[str, float]  # radius by label, such as "detect" and "attack"
    ray: list[Cell]  # the cells that it watches
    cone: tuple[float, float] | None  # degrees to each side of its facing, and length


class Inspection(Message):
    id: int
    kind: str
    brain: str
    waiting_at: str  # file:line
    waiting_on: str  # that line's code
    threat: list[tuple[str, int]]
    memory: dict[str, str]
    decisions: list[tuple[int, str]]  # tick and reason, oldest first


class Gizmos(Message):
    type: Literal["gizmos"] = "gizmos"
    monsters: list[Gizmo]
    selected: Inspection | None = None


class Piece(Message):
    """Up to PIECE_BYTES of an asset. No data means that the server has no such asset, as after a reload."""

    type: Literal["piece"] = "piece"
    hash: AssetHash
    offset: int
    data: bytes = Field(repr=False)


class Pong(Message):
    type: Literal["pong"] = "pong"
    nonce: int


AnyMessage = Welcome | Goodbye | Scene | Belongings | ChatLine | Notice | Panel | Gizmos | Piece | Pong
