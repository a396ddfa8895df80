"""Chat reaches only those whom it is for, and the engine's sentences come in the reader's language."""

from gridhold_cli.simulation.checkers.base import Violation
from gridhold_server.host.game import Game
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_shared.codec import Frame
from gridhold_shared.messages import AnyMessage, ChatLine, Invitation, Notice


class Told:
    """Of one game. It is shown each message as the game hands it over."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._unwanted: dict[int, list[str]] = {}  # by reader: what those whom they ignore have said nearby

    def sent(self, session: Session, message: AnyMessage | Frame) -> None:
        if not (reader := session.presence):
            return
        match message:
            case list() if any(words in message for words in self._unwanted.get(reader.id, ())):
                raise Violation("chat", f"{reader.account.name} sees the bubble of someone whom they ignore")
            case ChatLine() if sender := self._game.presences.named(message.sender):
                self._check_line(message, sender, reader)
            case Invitation() if message.choices and (sender := self._game.presences.named(message.sender)):
                if sender.id in reader.ignores:
                    raise Violation("chat", f"{reader.account.name} is invited by {message.sender}, whom they ignore")
            case Notice(tone="error"):
                language = session.link.language
                entry = language.of_engine.get(message.text)
                if entry and message.text not in entry.forms and message.text not in language.of_world:
                    raise Violation("language", f"{message.text!r} was not put into '{language.tag}'")

    def _check_line(self, line: ChatLine, sender: Presence, reader: Presence) -> None:
        is_for_them = {
            "nearby": reader.zone is sender.zone,
            "world": True,
            "whisper": reader.account.name in (line.sender, line.to),
            "party": reader.party == sender.party != 0,
            "guild": reader.guild == sender.guild != "",
        }
        if sender.account.muted or sender.id in reader.ignores or not is_for_them[line.channel]:
            raise Violation("chat", f"{reader.account.name} should not hear {line.sender} on '{line.channel}'")
        if line.channel == "nearby" and reader is sender:
            for other in self._game.presences.by_id.values():
                if sender.id in other.ignores:
                    self._unwanted[other.id] = [line.text, *self._unwanted.get(other.id, ())[:9]]
