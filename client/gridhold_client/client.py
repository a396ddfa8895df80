"""The headless client that the window, the bots and scripted players share.

    async with Client("ws://localhost:8765") as client:
        await client.join_as_guest("mina")
        await client.step(Direction.E)

It belongs to one event loop and is not thread-safe. Its state is plain attributes that change only while that loop
runs, so a window can be a coroutine that reads them, draws, and awaits `asyncio.sleep` until its next frame.
"""

import asyncio
import contextlib
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from enum import Enum
from typing import Any, Final, Literal, Self, TypeVar

from pydantic import ValidationError

from gridhold_client.address import Address
from gridhold_client.connection import Code, Connection, Disconnected, Lag
from gridhold_client.fetching import Cache
from gridhold_client.inbox import Inbox
from gridhold_client.intents import Answer, Intents
from gridhold_client.language import client_language
from gridhold_client.mirror import Mirror, Thing
from gridhold_client.session import LONGEST_WAIT_S, Session, require_privacy
from gridhold_shared import events as op
from gridhold_shared.codec import BadMessage, Frame, encode
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text
from gridhold_shared.messages import AnyMessage, Belongings, Goodbye, Notice, Pong, Scene, Welcome
from gridhold_shared.requests import Chat, Command, Hello, Intent, Ping, Register, Request, SetLanguage
from gridhold_shared.text import printable
from gridhold_shared.trading import TradeView, trade_in

PING_EVERY_S: Final = 2.0
# In pings rather than seconds, so that a stall of our own, such as a dragged window, is not held against the link.
SILENT_PINGS: Final = 5
SILENT_PINGS_BEFORE_WELCOME: Final = 15  # a login may queue for its password hash

Hook = Callable[[AnyMessage | Frame], None]
T = TypeVar("T")
R = TypeVar("R", bound=Request)


class Status(Enum):
    CONNECTING = "connecting"
    PLAYING = "playing"
    MOVING = "moving"  # to another process of the same game
    RECONNECTING = "reconnecting"
    CLOSED = "closed"  # also before the first join


class Client(Intents):
    def __init__(
        self,
        url: str | Address,
        *,
        language: str = "",
        lag_ms: float = 0,
        jitter_ms: float = 0,
        patience_s: float = 300,
    ) -> None:
        """`patience_s` is how long it tries to resume after a drop, or to join a busy server; 0 never retries.

        Without a `language`, such as "ko", it is sent the one that the world is written in.
        """
        super().__init__(self._send_while_playing)
        self.address = Address.parse(url) if isinstance(url, str) else url
        self.language = checked(SetLanguage, language=language).language
        self._invite = self.address.invite
        self.mirror = Mirror()
        self.status = Status.CLOSED
        self.code: Code | None = None  # why it is not playing, if something went wrong
        self.reason = ""  # the same, as a sentence for the player
        self.hooks: list[Hook] = []  # called with each message and frame, once the mirror has applied it
        self.ping_ms: float | None = None
        self.bytes_received = 0
        self.connections = 0  # opened so far
        self.drops: Counter[str] = Counter()  # how often play was cut off, by reason
        self.retry_s = LONGEST_WAIT_S  # the longest wait between two tries to reconnect
        self.cache: Cache | None = None  # on disk, for the next connection's catalogues and charts
        self._inbox: Inbox | None = None
        self._lag = Lag(lag_ms, jitter_ms)
        self._patience_s = patience_s
        self._task: asyncio.Task[None] | None = None
        self._connection: Connection | None = None  # from its Welcome on
        self._server = self.address
        self._silent_pings, self._asked_for = 0, ""
        self._in_scene = self._has_belongings = False  # on this connection: the mirror may still hold the last one's
        self._changed = asyncio.Event()
        self.mirror.listeners.append(self._on_event)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def me(self) -> Thing:
        """The player. For the moment after a new Scene there is none: `mirror.me` is then None, and this raises."""
        if self.mirror.me is None:
            raise GridholdError("The player is not in a scene. Await client.ready() first.")
        return self.mirror.me

    @property
    def scene(self) -> Scene:
        if self.mirror.scene is None:
            raise GridholdError("The client has not joined a game.")
        return self.mirror.scene

    @property
    def trade(self) -> TradeView | None:
        """The open trade as it stands now. One begins when both players have sent the command `trade NAME`."""
        return trade_in(self.mirror.panel)

    @property
    def between_scenes(self) -> bool:
        """The next scene's catalogue or chart is being fetched, and the mirror still shows the last one."""
        return self._inbox is not None and self._inbox.waiting

    def start(self, hello: Hello, *, guest: bool = False) -> None:
        """Begins to join, and returns at once; watch `status`. `guest` says that its token is only a guest's."""
        if self.status is not Status.CLOSED:
            raise GridholdError("This client has joined already. Close it first.")
        self.language = self.language or hello.language
        if self._invite and not hello.invite:
            hello = checked(Hello, **hello.model_dump(exclude={"type"}) | {"invite": self._invite})
        session = Session(
            self.address, hello, guest=guest or hello.mode == "guest", patience_s=self._patience_s, retry_s=self.retry_s
        )
        self._set_status(Status.CONNECTING)
        self._task = asyncio.create_task(self._run(session))

    async def join(self, hello: Hello, *, guest: bool = False) -> None:
        """Returns once the player is in the world. Raises Disconnected if the server cannot be reached or says no."""
        self.start(hello, guest=guest)
        await self.ready()

    async def join_as_guest(self, name: str = "", *, invite: str = "") -> None:
        await self.join(checked(Hello, mode="guest", name=name, invite=invite))

    async def login(self, name: str, password: str) -> None:
        await self.join(checked(Hello, mode="login", name=name, password=password))

    async def register(self, name: str, password: str, *, invite: str = "") -> None:
        await self.join(checked(Hello, mode="register", name=name, password=password, invite=invite))

    async def resume(self, token: str, *, guest: bool = False) -> None:
        """With the token of an earlier Welcome. Only a guest's may cross the network without TLS."""
        await self.join(checked(Hello, mode="resume", token=token), guest=guest)

    async def join_local(self, name: str, key: str) -> None:
        """As a saved character of `gridhold play`, whose key takes the place of a password."""
        await self.join(checked(Hello, mode="local", name=name, token=key))

    async def upgrade(self, name: str, password: str) -> None:
        """Turns the guest into an account that keeps its progress. Raises GridholdError with the server's reason."""
        with self._collecting() as heard:
            if not self.send(checked(Register, name=name, password=password)):
                raise GridholdError(Text("You are not connected. Register once the game is back."))
            answer = await self.until(lambda: next(filter(_answers_register, heard), None), timeout_s=30)
        if isinstance(answer, Notice):
            raise GridholdError(printable(answer.text))
        if isinstance(answer, Welcome) and answer.guest:
            raise GridholdError(Text("The connection was lost before the account was made. Try again."))

    async def close(self) -> None:
        """Leaves the game. If a hook raised and so ended the client, that error is raised here."""
        task, self._task = self._task, None
        if task:
            task.cancel()
            await asyncio.wait([task])
            if self.status is not Status.CLOSED:
                self._set_status(Status.CLOSED, Disconnected("left", Text("You have left the game.")))
            if not task.cancelled():
                task.result()

    def send(self, request: Request) -> bool:
        """Sends a request, such as Inspect, without waiting. False if there is no connection to send it on."""
        if isinstance(request, Register):
            require_privacy(self._server)
        if self._connection:
            self._connection.send(encode(request))
        return self._connection is not None

    def set_language(self, language: str) -> None:
        """Also during play, which a new Welcome and Scene then follow if the world has that language."""
        if self.send(checked(SetLanguage, language=language)):
            self._asked_for = language
        self.language = language

    def choose(self, dialogue: int, choice: int | None) -> Answer:
        """Presses the choice at that place in `mirror.dialogue`, if it still has that number. None walks away."""
        offered = dict(enumerate(self.mirror.panel.choices if self.mirror.panel else ()))
        return self.press(dialogue, None if choice is None else offered[choice].action if choice in offered else "")

    def chat(
        self, text: str, channel: Literal["nearby", "world", "whisper", "party", "guild"] = "nearby", to: str = ""
    ) -> bool:
        return self.send(checked(Chat, text=text, channel=channel, to=to))

    def command(self, text: str) -> bool:
        """Sends a chat command, with or without its slash."""
        return self.send(checked(Command, text=text.removeprefix("/")))

    async def until(self, condition: Callable[[], T | None], *, timeout_s: float | None = None) -> T:
        """Waits for `condition`, asked after each message, to give something true, and returns that.

        Raises Disconnected if the client closes first, and TimeoutError after `timeout_s`.
        """
        async with asyncio.timeout(timeout_s):
            while not (result := condition()):
                if self.status is Status.CLOSED:
                    raise Disconnected(self.code or "left", self.reason or "The client has not joined a game.")
                await self._changed.wait()
        return result

    async def ready(self) -> Thing:
        """Waits out a join, a portal or a reconnection, and returns the player. The mirror is then up to date."""
        await self.until(lambda: self.status is Status.PLAYING and self._is_up_to_date and self.mirror.me)
        return self.me

    @contextlib.contextmanager
    def _collecting(self) -> Iterator[list[AnyMessage | Frame]]:
        heard: list[AnyMessage | Frame] = []
        self.hooks.append(heard.append)
        try:
            yield heard
        finally:
            self.hooks.remove(heard.append)

    @property
    def _is_up_to_date(self) -> bool:
        return self._has_belongings and not self.between_scenes

    def _send_while_playing(self, intent: Intent) -> bool:
        if self.status is not Status.PLAYING:
            return False
        # One that is made for a scene that has ended is held back, and the coming scene voids it.
        return self.between_scenes or self.send(intent.model_copy(update={"zone": self.scene.zone_id}))

    def _set_status(self, status: Status, failure: Disconnected | None = None) -> None:
        self.status = status
        self.code, self.reason = (failure.code, client_language(self.language)(str(failure))) if failure else (None, "")
        self._wake_waiters()

    def _wake_waiters(self) -> None:
        self._changed.set()
        self._changed.clear()

    async def _run(self, session: Session) -> None:
        while True:
            try:
                moved = await self._connect(session)
                self._set_status(Status.CONNECTING if self.status is Status.CONNECTING else Status.MOVING)
                session.move(moved)
            except Disconnected as failure:
                if self.status in (Status.PLAYING, Status.MOVING):
                    self.drops[str(failure)] += 1
                wait_s = session.retry_in_s(failure, time.perf_counter())
                if wait_s is None:
                    self._set_status(Status.CLOSED, failure)
                    return
                self._set_status(self.status if self.status is Status.CONNECTING else Status.RECONNECTING, failure)
                await asyncio.sleep(wait_s)
            except Exception as error:
                self._set_status(Status.CLOSED, _not_understood(error))
                raise

    async def _connect(self, session: Session) -> Goodbye:
        """Plays on one connection. Returns the Goodbye that moves the player on; any other end raises Disconnected."""
        session.check_privacy()
        connection = await Connection.open(session.address, self._lag, self.language)
        self.connections += 1
        self._server, self._silent_pings = session.address, 0
        self._in_scene = self._has_belongings = False
        self.mirror.party, self.mirror.invitations = [], {}
        inbox = self._inbox = Inbox(self.send, self.cache, self._ping_after)
        heartbeat = asyncio.create_task(self._keep_alive(connection))
        try:
            self._asked_for = self.language
            connection.send(encode(session.hello.model_copy(update={"language": self._asked_for})))
            while (data := await connection.receive()) is not None:
                for message in self._take_in(inbox, data):
                    self._handle(message, connection, session)
                    if isinstance(message, Goodbye):
                        if message.code == "moved":
                            return message
                        raise Disconnected(message.code, printable(message.reason))
            raise _lost(session.address.place, silent=heartbeat.done())
        except asyncio.CancelledError:
            await connection.close()
            raise
        finally:
            heartbeat.cancel()
            connection.abort()
            inbox.abandon()
            self._connection = None
            self._void_unanswered()

    def _take_in(self, inbox: Inbox, data: bytes) -> Iterator[AnyMessage | Frame]:
        """Each message that is now ready, once the mirror has applied it."""
        self.bytes_received += len(data)
        self._silent_pings = 0
        try:
            for message in inbox.take(data):
                self.mirror.apply(message)
                yield (self.mirror.belongings or message) if isinstance(message, Belongings) else message
        except (BadMessage, LookupError, TypeError, ValueError, zlib.error) as error:
            raise _not_understood(error) from error

    def _handle(self, message: AnyMessage | Frame, connection: Connection, session: Session) -> None:
        match message:
            case list():
                if self.status is not Status.PLAYING and self._in_scene and self.mirror.me:
                    session.playing()
                    self._set_status(Status.PLAYING)
            case Welcome():
                session.welcomed(message)
                self._connection = connection
                if self.language != self._asked_for:  # it was changed while logging in
                    self.set_language(self.language)
                self._ping()
            case Scene():
                self._in_scene = True
                self._void_unanswered()
            case Belongings():
                self._has_belongings = True
            case Pong():
                self.ping_ms = (_microseconds() - message.nonce) / 1000
        for hook in self.hooks:
            hook(message)
        self._wake_waiters()

    def _on_event(self, code: int, _: Thing | None, fields: list[Any]) -> None:
        if code == op.APPLIED or code == op.REFUSED:
            self._settle(fields[0], code == op.APPLIED)

    async def _keep_alive(self, connection: Connection) -> None:
        while self._silent_pings < (SILENT_PINGS if self._connection else SILENT_PINGS_BEFORE_WELCOME):
            self._silent_pings += 1
            await asyncio.sleep(PING_EVERY_S)
            self._ping()
        connection.abort()

    def _ping_after(self, fetch: Future[None]) -> None:
        """Another client has been fetching for this one too. The pong makes the inbox look again."""
        asyncio.wrap_future(fetch).add_done_callback(lambda _: self._ping())

    def _ping(self) -> None:
        self.send(Ping(nonce=_microseconds()))


def checked(request: type[R], **fields: Any) -> R:
    """Builds a request from what a player typed, or raises a GridholdError that does not repeat the text."""
    try:
        return request(**fields)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        raise GridholdError(f"The {first['loc'][0]} cannot be sent. {first['msg']}.") from None


def _lost(place: str, *, silent: bool) -> Disconnected:
    if silent:
        return Disconnected(
            "lost", Text("The connection was lost: the server at {place} stopped answering.", place=place)
        )
    return Disconnected(
        "lost",
        Text("The connection was lost: the server at {place} closed the connection without a reason.", place=place),
    )


def _not_understood(error: Exception) -> Disconnected:
    return Disconnected(
        "protocol",
        Text(
            "The client could not handle a message ({error}). "
            "Check the URL, and install the same Gridhold release as the server.",
            error=f"{type(error).__name__}: {printable(str(error))[:100]}",
        ),
    )


def _answers_register(message: AnyMessage | Frame) -> bool:
    return isinstance(message, Welcome) or (isinstance(message, Notice) and message.answers == "register")


def _microseconds() -> int:
    return time.perf_counter_ns() // 1000
