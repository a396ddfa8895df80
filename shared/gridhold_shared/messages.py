"""What a server sends besides frames: one msgpack map per WebSocket message, with a `type` key."""

from typing import Annotated, Literal

from pydantic import Field

from gridhold_shared.grid import MAX_SIDE, Cell
from gridhold_shared.growth import Message, or_else
from gridhold_shared.language import Prose
from gridhold_shared.panels import Choice, Panel
from gridhold_shared.requests import AssetHash, Coordinate
from gridhold_shared.sheets import CELL_PIXELS, CellPixels, Sheet

Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]
Category = Literal["player", "monster", "npc", "chest", "door", "item", "projectile", "warning"]
Shape = Literal["melee", "line", "shot", "area", "self"]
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
    "other",  # how a newer server's code is read: show the reason, and do not retry
]


class Welcome(Message):
    type: Literal["welcome"] = "welcome"
    world: Prose
    name: str
    token: str = Field(repr=False)  # resumes this character
    guest: bool
    admin: bool
    language: str = "en"  # that this connection is sent
    languages: dict[str, str] = {}  # all that the world offers, each under its own name


class Goodbye(Message):
    """The last message on a connection. Its form is the same in every protocol version."""

    type: Literal["goodbye"] = "goodbye"
    code: Annotated[GoodbyeCode, or_else("other")]
    reason: Prose  # a sentence for the player
    url: str = ""
    token: str = Field(default="", repr=False)


class Needs(Message):
    """What an item asks of its user."""

    level: int = 1
    classes: tuple[str, ...] = ()  # any one of them
    stats: tuple[tuple[str, int | float], ...] = ()  # at least


class KindInfo(Message):
    name: str
    title: Prose
    category: Annotated[Category | Literal["other"], or_else("other")]
    sprite: str  # a key of Catalogue.sprites
    max_hp: int = 0
    boss: bool = False
    slot: str | None = None  # for an item that can be equipped
    description: Prose = ""
    side: str = ""  # of an actor: a key of Catalogue.sides
    walks: bool = False  # an NPC that does, and so makes way for a player
    stats: tuple[tuple[str, int | float], ...] = ()  # what an item adds to its wearer's
    requires: Prose = ""  # what an item asks of its user, in words
    needs: Needs | None = None  # the same, to be checked
    stack: int = 1
    music: str = ""  # a key of Catalogue.sounds, heard while one of these fights in view


class SkillInfo(Message):
    name: str
    title: Prose
    shape: Annotated[Shape | Literal["other"], or_else("other")]
    icon: str  # a key of Catalogue.sprites, or empty
    range: float
    radius: float
    cost: int
    windup_ms: int
    cooldown_ms: int  # from the start of the wind-up
    bar_name: str  # the skill on the bar whose cooldown this starts: for a later hit of a combo, the first
    friendly: bool = False  # it meets its user's own side
    sound: str = ""  # a key of Catalogue.sounds, heard as its wind-up ends
    description: Prose = ""


class StatInfo(Message):
    title: Prose
    percent: bool = False  # 0.05 is shown as 5%
    hidden: bool = False  # from the character sheet


class EffectInfo(Message):
    title: Prose
    tint: Annotated[str, Field(pattern="^(#[0-9a-fA-F]{6})?$")] = ""
    icon: str = ""  # a key of Catalogue.sprites, or empty
    description: Prose = ""
    harmful: bool = False


class SideInfo(Message):
    enemies: list[str]


class SoundInfo(Message):
    hash: AssetHash
    size: int
    long: bool = False  # it is fetched only when it is wanted


class Catalogue(Message):
    """The asset that describes what all zones of a world have in common."""

    kinds: list[KindInfo]  # ENTER's `kind` is an index into this
    skills: list[SkillInfo]  # ATTACK's `skill` is an index into this
    sprites: dict[str, AssetHash]  # "terrain" draws a map that has no scenery
    assets: dict[AssetHash, int]  # their sizes
    stats: dict[str, StatInfo] = {}
    slots: list[str] = []  # that any class has
    slot_titles: dict[str, Prose] = {}
    effects: dict[str, EffectInfo] = {}
    sides: dict[str, SideInfo] = {}
    sheets: dict[str, Sheet] = {}  # how to cut each sprite
    cell_pixels: CellPixels = CELL_PIXELS  # of most of the art, so a cell is best drawn at a multiple of this
    screens: list[str] = []  # which of "party", "guild", "players" and "player" an `open` may name
    sounds: dict[str, SoundInfo] = {}  # not among the `assets`, as play does not wait for them


class PortalInfo(Message):
    x: Coordinate
    y: Coordinate
    width: Side
    height: Side
    zone: str
    title: Prose


class Chart(Message):
    """The asset that describes one map."""

    width: Side
    height: Side
    terrain: bytes = Field(repr=False)  # zlib of one byte per cell, row by row
    portals: list[PortalInfo]
    scenery: AssetHash | None
    assets: dict[AssetHash, int]  # the sizes of the scenery and its images
    music: str = ""  # a key of Catalogue.sounds


class AssetRef(Message):
    hash: AssetHash
    size: int


class _Whereabouts(Message):
    zone: str  # the map's name
    copy_number: int = 0  # 0 is the copy of the map that everyone shares
    title: Prose
    you: int  # the player's object id
    safe: bool
    pvp: bool  # players can hurt each other, and so do not swap cells

    @property
    def zone_id(self) -> str:
        """What an intent's `zone` names."""
        return f"{self.zone}#{self.copy_number}" if self.copy_number else self.zone


class SceneHead(_Whereabouts):
    """Sent on entering a zone and after a reload. All that grows with the world is in the two assets that it names."""

    type: Literal["scene"] = "scene"
    catalogue: AssetRef
    chart: AssetRef


class Scene(_Whereabouts, Chart, Catalogue):
    """A SceneHead put together with its assets (scenes.py). The mirror starts empty, and the next frame fills it."""

    assets: dict[AssetHash, int]  # the size of everything that drawing this zone needs


class BagItem(Message):
    uid: int
    kind: str  # the name of a KindInfo of category "item", unless the world no longer has it
    slot: str = ""  # where it is worn
    count: int = 1

    @property
    def equipped(self) -> bool:
        return bool(self.slot)


class Belongings(Message):
    """Everything the player owns. It is sent only once it is committed to the database.

    After the first on a connection, only the keys that changed are sent: read one from the wire through `after`.
    """

    type: Literal["belongings"] = "belongings"
    gold: int = 0
    xp: int = 0
    level: int = 1
    level_xp: int = 0  # where this level began
    next_level_xp: int | None = None
    stats: dict[str, int | float] = {}
    changed_stats: dict[str, int | float] = {}  # only on the wire, in place of all of them
    bag: list[BagItem] = []
    bag_size: int = 0
    skills: list[str] = []  # those that they know. An attack's `slot` is an index into this
    hotkeys: list[str] = []  # the bar as they have arranged it: "skill:NAME", "item:NAME" or ""
    slots: list[str] = []  # one that stands twice takes two items
    class_name: str = ""
    class_title: Prose = ""
    may_choose_class: bool = False
    may_choose_look: bool = False
    goals: list[Prose] = []  # what the quest log shows

    @property
    def attack(self) -> int:
        return int(self.stats.get("attack", 0))

    @property
    def defence(self) -> int:
        return int(self.stats.get("defence", 0))

    def after(self, before: "Belongings | None") -> "Belongings":
        """The whole, of which this holds the changes."""
        if before is None:
            return self
        changes = {key: getattr(self, key) for key in self.model_fields_set}
        if changed_stats := changes.pop("changed_stats", None):
            changes["stats"] = before.stats | changed_stats
        return before.model_copy(update=changes)


class ChatLine(Message):
    type: Literal["chat"] = "chat"
    channel: Annotated[Literal["nearby", "world", "whisper", "party", "guild"], or_else("world")]
    sender: str
    to: str = ""
    text: str


class Notice(Message):
    type: Literal["notice"] = "notice"
    tone: Annotated[Literal["info", "reward", "error", "announcement"], or_else("info")] = "info"
    answers: Annotated[Literal["register"] | None, or_else(None)] = None  # the request that it refuses
    topic: str = ""  # it outdates earlier notices of this topic that have another tone
    text: Prose


class PartyMember(Message):
    name: str
    leader: bool = False
    online: bool = False  # if not, nothing below is known
    zone: str = ""  # as a scene's zone_id
    zone_title: Prose = ""
    id: int = 0  # of their object, in that zone
    x: int = 0
    y: int = 0
    level: int = 1
    hp: int = 0
    max_hp: int = 0
    effects: list[str] = []


class Party(Message):
    """The player's party, themselves included, in the order of joining. It is empty if they have none."""

    type: Literal["party"] = "party"
    members: list[PartyMember] = []


class Invitation(Message):
    """A question that waits beside the game. A Press answers it, as if it were the panel of that number."""

    type: Literal["invitation"] = "invitation"
    number: int
    topic: str = ""  # "party", "guild" or "trade"
    sender: str = ""
    text: Prose = ""
    seconds: int = 0  # until it lapses
    choices: list[Choice] = []  # with none, the invitation of that number is over


class Sound(Message):
    """A script plays it, once."""

    type: Literal["sound"] = "sound"
    name: str  # a key of Catalogue.sounds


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
    side: str = ""


class Inspection(Message):
    id: int
    kind: str
    brain: str
    waiting_at: str  # file:line
    waiting_on: str  # that line's code
    threat: list[tuple[str, int]]
    memory: dict[str, str]
    decisions: list[tuple[int, str]]  # tick and reason, oldest first
    side: str = ""
    stats: dict[str, int | float] = {}
    effects: list[tuple[str, int, int]] = []  # name, ticks left and stacks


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


_Plain = Welcome | Goodbye | Belongings | ChatLine | Notice | Sound | Panel | Gizmos | Piece | Pong | Party | Invitation
WireMessage = _Plain | SceneHead
AnyMessage = _Plain | Scene  # as a mirror and a client's hooks are given them
