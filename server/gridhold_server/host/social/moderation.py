"""What operators and admins do to accounts, applied to the players who are here."""

from gridhold_server.host.clock import Clock
from gridhold_server.host.saving.bulletins import Bulletins, Fields
from gridhold_server.host.saving.store_queue import StoreQueue
from gridhold_server.host.sessions.journeys import Journeys
from gridhold_server.host.sessions.session import Presence, Session
from gridhold_server.store import Account
from gridhold_shared.errors import GridholdError
from gridhold_shared.language import Text, joined


class Moderation:
    def __init__(self, clock: Clock, queue: StoreQueue, journeys: Journeys, bulletins: Bulletins) -> None:
        self._clock, self._queue, self._bulletins = clock, queue, bulletins
        self._journeys, self._presences = journeys, journeys.presences
        self.admin_commands = {"kick": self._kick, "mute": self._mute, "unmute": self._unmute}
        bulletins.answer("account", self._account_changed)
        bulletins.answer("missed", self._check_everyone)
        bulletins.answer("kick", self._hear_kick)

    def _kick(self, session: Session, presence: Presence, text: str) -> None:
        """NAME [REASON]: disconnects a player."""
        name, _, reason = text.partition(" ")
        if not name:
            raise GridholdError(Text("Write /{command} NAME.", command="kick"))

        def replied(reply: Fields | None) -> None:
            session.inform(
                Text("Kicked {name}.", name=reply["name"]) if reply else Text("{name} is not online.", name=name)
            )

        self._bulletins.ask("kick", {"name": name, "reason": reason}, replied)

    def _mute(self, session: Session, presence: Presence, text: str) -> None:
        """NAME: stops a player's chat, until /unmute."""
        self._set_muted(session, text, muted=True)

    def _unmute(self, session: Session, presence: Presence, text: str) -> None:
        """NAME: lets a player chat again."""
        self._set_muted(session, text, muted=False)

    def _set_muted(self, session: Session, name: str, *, muted: bool) -> None:
        accounts = self._queue.store.accounts
        if not name:
            raise GridholdError(Text("Write /{command} NAME.", command="mute" if muted else "unmute"))

        def job() -> str:
            account = accounts.find(name)
            if account is None:
                return Text("There is no player named {name}.", name=name)
            accounts.set_muted(account.id, muted)
            return (
                Text("{name} is muted.", name=account.name)
                if muted
                else Text("{name} is no longer muted.", name=account.name)
            )

        self._queue.ask(job, session.inform, lambda _: session.complain(Text("That could not be saved. Try again.")))

    def _account_changed(self, fields: Fields) -> None:
        presence = self._presences.by_id.get(fields["id"])
        if presence and fields["change"] == "password":
            self._journeys.expel(presence, "kicked", Text("Your password was changed. Please log in again."))
        elif presence:
            self._check(presence.id)

    def _check_everyone(self, _: Fields) -> None:
        for account_id in self._presences.by_id:
            self._check(account_id)

    def _check(self, account_id: int) -> None:
        self._queue.ask(
            lambda: self._queue.store.accounts.get(account_id),
            lambda account: self._apply(account_id, account),
            lambda _: self._clock.later(1, lambda: self._check(account_id)),  # a ban must not be lost to an outage
        )

    def _apply(self, account_id: int, account: Account | None) -> None:
        if presence := self._presences.by_id.get(account_id):
            if account is None:
                self._journeys.expel(presence, "kicked", Text("This account was deleted."))
            elif account.banned:
                self._journeys.expel(presence, "banned", Text("This account is banned."))
            elif account != presence.account:
                self._journeys.update(presence, account)

    def _hear_kick(self, fields: Fields) -> Fields | None:
        presence = self._presences.named(fields["name"])
        if presence is None:
            return None
        self._journeys.expel(presence, "kicked", joined([Text("You were kicked by an admin."), fields["reason"]]))
        return {"name": presence.account.name}
