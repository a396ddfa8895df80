"""Panels that the host serves. One lies over whatever panel the player's zone has open, which comes back after it."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.host.sessions.throttle import Throttle
from gridhold_server.host.social.invitations import Invitations
from gridhold_server.host.social.rations import Rations
from gridhold_server.host.zones.running import Zones
from gridhold_shared import panels
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text
from gridhold_shared.requests import Open, Press

ROWS = 8  # of a list, on one page
QUESTIONS = ("prompt", "confirmation")  # these take the keys. Play goes on beside any other screen


def _nothing() -> None:
    pass


class Screen(NamedTuple):
    """`draw` is given what `read` found in the store, or None."""

    name: str
    draw: Callable[[Any], "Page"]
    read: Callable[[], object] = _nothing


CLOSE = Screen("", lambda _: Page(""))


class Button(NamedTuple):
    action: str
    text: str
    does: Callable[[], object] = lambda: None  # it refuses by raising GridholdError
    then: Screen | None = None  # by default the same one again
    chat: str = ""


class Page:
    def __init__(self, title: str) -> None:
        self.title, self.parts, self.buttons = title, list[panels.Part](), dict[str, Button]()
        self.entered = ""  # in its field, when a button is pressed

    def say(self, text: str) -> None:
        self.parts.append(panels.Words(text=text))

    def ask(self, label: str, most: int, value: str = "") -> None:
        self.parts.append(panels.TextField(name="text", label=label, value=value, most=most))

    def offer(self, *buttons: Button | None) -> None:
        if given := [button for button in buttons if button]:
            self.buttons |= {button.action: button for button in given}
            choices = [panels.Choice(action=it.action, text=it.text, chat=it.chat) for it in given]
            self.parts.append(panels.Buttons(choices=choices))

    def turn(self, start: int, total: int, page_at: Callable[[int], Screen]) -> None:
        """Buttons for the other pages of a list."""
        self.offer(
            Button("previous", Text("Previous"), then=page_at(start - ROWS)) if start else None,
            Button("next", Text("Next"), then=page_at(start + ROWS)) if start + ROWS < total else None,
        )


def prompt(title: str, label: str, most: int, does: Callable[[str], object], back: Screen, value: str = "") -> Screen:
    def draw(_: None) -> Page:
        page = Page(title)
        page.ask(label, most, value)
        page.offer(Button("ok", Text("OK"), lambda: does(page.entered), back), Button("back", Text("Back"), then=back))
        return page

    return Screen("prompt", draw)


def confirmation(title: str, question: str, back: Screen, *answers: Button | None) -> Screen:
    def draw(_: None) -> Page:
        page = Page(title)
        page.say(question)
        page.offer(Button("back", Text("Back"), then=back), *answers)  # first, so that a double press is harmless
        return page

    return Screen("confirmation", draw)


class Shown:
    """What one session has open."""

    def __init__(self, screen: Screen, number: int) -> None:
        self.screen, self.number = screen, number
        self.drawn: tuple[Page, panels.Panel] | None = None  # until then, it takes no press
        self.is_reading = False


class Screens:
    def __init__(
        self,
        clock: Clock,
        queue: StoreQueue,
        rations: Rations,
        zones: Zones,
        invitations: Invitations,
        numbers: Iterator[int],
    ) -> None:
        self._clock, self._queue, self._rations, self._zones = clock, queue, rations, zones
        self._invitations, self._numbers = invitations, numbers
        self.openers: dict[str, Callable[[Presence, str], Screen]] = {}  # given what it is to be about
        self._shown: dict[Session, Shown] = {}
        self._outdated: dict[Session, Shown] = {}  # in turn
        self._presses = Throttle(burst=20, every_seconds=0.25)

    def serve(self, session: Session, presence: Presence, request: Open | Press) -> bool:
        """Whether it is applied."""
        try:
            if isinstance(request, Press) and request.action is None and request.panel == session.cover:
                session.uncover()
                return True
            if not self._presses.take(presence.id, self._clock.seconds):
                raise GridholdError(Text("You are sending too fast. Wait a moment."))
            if isinstance(request, Press):
                answered = self._invitations.answer(presence, request.panel, request.action)
                return answered or self._press(session, presence, request)
            if request.screen in self._zones.world.features.screens:
                self.show(session, presence, self.openers[request.screen](presence, request.about or ""))
                return True
        except GridholdError as error:
            session.complain(error.args[0])
        return False

    def show(
        self, session: Session, presence: Presence, screen: Screen, first: Callable[[], object] = lambda: None
    ) -> None:
        """`first` is done only if the screen can follow, so a refusal always means that nothing has happened."""
        if screen is CLOSE:
            first()
            session.uncover()
        else:
            self._rations.take(presence)
            first()
            shown = self._shown[session] = Shown(screen, next(self._numbers))
            session.cover = shown.number
            self._draw(session, shown)

    def refresh(self, presence: Presence, name: str) -> None:
        """If that is what they have open."""
        shown = self._open(presence.session) if presence.session else None
        if presence.session and shown and shown.screen.name == name:
            self._outdated[presence.session] = shown
            self._redraw(presence.session, shown)

    def tick(self) -> None:
        for session, shown in list(self._outdated.items()):
            self._redraw(session, shown)

    def forget(self, session: Session) -> None:
        self._shown.pop(session, None)

    def _open(self, session: Session) -> Shown | None:
        shown = self._shown.get(session)
        return shown if shown and shown.number == session.cover else None

    def _redraw(self, session: Session, shown: Shown) -> None:
        """Only as the store has time, since one change to a guild may outdate hundreds of rosters."""
        if self._open(session) is not shown:
            del self._outdated[session]
        elif not shown.is_reading and (
            self._rations.has_slack if shown.screen.read is _nothing else self._rations.take_spare()
        ):
            self._draw(session, self._outdated.pop(session))

    def _press(self, session: Session, presence: Presence, request: Press) -> bool:
        shown = self._open(session)
        if not (shown and shown.drawn and shown.number == request.panel):
            return False
        page, panel = shown.drawn
        if request.action not in page.buttons:
            return False
        try:
            page.entered = str(panel.read(request.values or {}).get("text", ""))
        except ValueError as error:
            raise GridholdError(error.args[0]) from None
        button = page.buttons[request.action]
        self.show(session, presence, button.then or shown.screen, button.does)
        return True

    def _draw(self, session: Session, shown: Shown) -> None:
        """Through the store's queue, so after any change that a press has asked for."""

        def draw(found: object) -> None:
            shown.is_reading = False
            if self._open(session) is not shown:
                return
            try:
                page = shown.screen.draw(found)
            except GridholdError as error:
                fail(error.args[0])
                return
            name, optional = shown.screen.name, shown.screen.name not in QUESTIONS
            panel = panels.Panel(number=shown.number, name=name, title=page.title, optional=optional, parts=page.parts)
            is_new, shown.drawn = not shown.drawn or shown.drawn[1] != panel, (page, panel)
            if is_new:
                session.send(panel)

        def fail(why: str) -> None:
            if self._open(session) is shown:
                session.complain(why)
                session.uncover()

        shown.is_reading = True
        self._queue.ask(shown.screen.read, draw, lambda _: fail(Text("That cannot be read just now. Try again.")))
