"""What a client may send: one msgpack map per WebSocket message, with a `type` key."""

import unicodedata
from typing import Annotated, Final, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from gridhold_shared.grid import MAX_SIDE
from gridhold_shared.text import MAX_CHAT_LENGTH, MAX_PASSWORD_LENGTH

PROTOCOL_VERSION: Final = 2
SOURCE_PORT_HEADER: Final = "Gridhold-Source-Port"  # of the handshake; it tells a local program from a tunnel
MAX_REQUEST_BYTES: Final = 2048
HOTKEYS: Final = 10
MAX_FIELDS: Final = 8  # of a panel
PIECE_BYTES: Final = 32 * 1024


def _composed(text: object) -> object:
    """Some systems send a Hangul syllable as three characters. Composing can also lengthen a text, past its limit."""
    if isinstance(text, str) and len(composed := unicodedata.normalize("NFC", text)) <= MAX_CHAT_LENGTH:
        return composed
    return text


Id = Annotated[int, Field(ge=0, lt=2**63)]
Heading = Annotated[int, Field(ge=0, le=7)]
Coordinate = Annotated[int, Field(ge=0, lt=MAX_SIDE)]
Word = Annotated[str, Field(max_length=64)]
Secret = Annotated[str, Field(max_length=MAX_PASSWORD_LENGTH, repr=False)]
Line = Annotated[str, Field(max_length=MAX_CHAT_LENGTH), BeforeValidator(_composed)]
Entered = Line | Annotated[int, Field(gt=-(2**53), lt=2**53)]
Tag = Annotated[str, Field(max_length=35)]  # of a language, such as "ko" or "pt_BR"
AssetHash = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]  # SHA-256


class Request(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, hide_input_in_errors=True, defer_build=True)


class Hello(Request):
    """The first message. It is answered with Welcome or Goodbye."""

    type: Literal["hello"] = "hello"
    version: int = PROTOCOL_VERSION
    mode: Literal["guest", "login", "register", "resume", "local"] = "guest"
    name: Word = ""  # a guest may leave it empty, and is given another if it is taken
    password: Secret = ""  # login and register
    token: Secret = ""  # resume: from an earlier Welcome or Goodbye; local: the key of `gridhold play`
    invite: Secret = ""
    language: Tag = ""  # by default, the one that the world is written in


class Intent(Request):
    """Something the player tries to do. `seq` rises with each one, and comes back as APPLIED or REFUSED."""

    seq: Annotated[int, Field(ge=1, lt=2**32)]
    zone: Annotated[str, Field(max_length=255)] | None = None  # a scene's zone_id: void if the player has left it


class Step(Intent):
    type: Literal["step"] = "step"
    direction: Heading


class Jump(Intent):
    type: Literal["jump"] = "jump"
    direction: Heading


class Turn(Intent):
    type: Literal["turn"] = "turn"
    direction: Heading


class Attack(Intent):
    """Uses the skill in a slot of the skill bar: at the cell x, y, or else the way the player faces."""

    type: Literal["attack"] = "attack"
    slot: Annotated[int, Field(ge=0, le=8)] = 0
    x: Coordinate | None = None
    y: Coordinate | None = None


class Interact(Intent):
    """With an object on or next to the player's cell: picks up an item, talks, or opens a chest or door."""

    type: Literal["interact"] = "interact"
    id: Id


class Use(Intent):
    """Drinks, equips or unequips an item in the bag."""

    type: Literal["use"] = "use"
    uid: Id


class Drop(Intent):
    type: Literal["drop"] = "drop"
    uid: Id
    count: Annotated[int, Field(ge=1, lt=2**31)] = 1  # of a stack; more than it has is all of it


class Open(Intent):
    """Asks for one of the engine's own panels: "class", while they have none, "look", or one of Catalogue.screens."""

    type: Literal["open"] = "open"
    screen: Word
    about: Word | None = None  # the name, for "player"


class Arrange(Intent):
    """Saves the bar, in the form of Belongings.hotkeys."""

    type: Literal["arrange"] = "arrange"
    hotkeys: Annotated[list[Annotated[str, Field(max_length=80)]], Field(max_length=HOTKEYS)]


class Dismiss(Intent):
    """Sends a pet of theirs away for good."""

    type: Literal["dismiss"] = "dismiss"
    id: Id


class Press(Intent):
    """Answers the Panel with that number, with an action that it offered. None closes it."""

    type: Literal["press"] = "press"
    panel: Id
    action: Annotated[str, Field(max_length=300)] | None = None
    values: Annotated[dict[Word, Entered], Field(max_length=MAX_FIELDS)] | None = None  # by field name


class Chat(Request):
    type: Literal["chat"] = "chat"
    channel: Literal["nearby", "world", "whisper", "party", "guild"] = "nearby"
    to: Word = ""
    text: Line


class Command(Request):
    """A chat command without its slash, such as "teleport 4 9"."""

    type: Literal["command"] = "command"
    text: Line


class Register(Request):
    """Turns the guest into an account. It is answered with a new Welcome, or a Notice that says why not."""

    type: Literal["register"] = "register"
    name: Word
    password: Secret


class SetLanguage(Request):
    """If the world has another for it than the present one, it is answered with a new Welcome and Scene."""

    type: Literal["language"] = "language"
    language: Tag


class Ping(Request):
    type: Literal["ping"] = "ping"
    nonce: Id


class Fetch(Request):
    """Asks for the Piece of an asset that begins at `offset`."""

    type: Literal["fetch"] = "fetch"
    hash: AssetHash
    offset: Id = 0


class Inspect(Request):
    """Switches gizmos on or off, and selects a monster for the panel. For admins."""

    type: Literal["inspect"] = "inspect"
    on: bool
    selected: Id | None = None


class UnknownIntent(Intent):
    """How a newer client's intent is read, if its type or a key is not known here. It is refused in its turn."""

    type: Literal["unknown_intent"] = "unknown_intent"


class UnknownRequest(Request):
    """The same for any other request. It is answered with a Notice."""

    type: Literal["unknown_request"] = "unknown_request"
    registers: bool = False


AnyIntent = Step | Jump | Turn | Attack | Interact | Use | Drop | Press | Open | Arrange | Dismiss | UnknownIntent
AnyRequest = AnyIntent | Hello | Chat | Command | Register | SetLanguage | Ping | Fetch | Inspect | UnknownRequest
