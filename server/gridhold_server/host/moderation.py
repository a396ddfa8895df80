"""What operators and admins do to accounts, applied to the players who are here."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridhold_server.host.bulletins import Fields
from gridhold_server.store import Account

if TYPE_CHECKING:
    from gridhold_server.host.game import Game


class Moderation:
    def __init__(self, game: Game) -> None:
        self._game = game
        game.bulletins.answer("account", self._account_changed)
        game.bulletins.answer("missed", self._check_everyone)
        game.bulletins.answer("kick", self._kick)

    def _account_changed(self, fields: Fields) -> None:
        avatar = self._game.avatars.by_id.get(fields["id"])
        if avatar and fields["change"] == "password":
            self._game.avatars.expel(avatar, "kicked", "Your password was changed. Please log in again.")
        elif avatar:
            self._check(avatar.id)

    def _check_everyone(self, _: Fields) -> None:
        for account_id in self._game.avatars.by_id:
            self._check(account_id)

    def _check(self, account_id: int) -> None:
        game = self._game
        game.ask_store(
            lambda: game.store.accounts.get(account_id),
            lambda account: self._apply(account_id, account),
            lambda _: game.later(1, lambda: self._check(account_id)),  # a ban must not be lost to an outage
        )

    def _apply(self, account_id: int, account: Account | None) -> None:
        avatars = self._game.avatars
        if avatar := avatars.by_id.get(account_id):
            if account is None:
                avatars.expel(avatar, "kicked", "This account was deleted.")
            elif account.banned:
                avatars.expel(avatar, "banned", "This account is banned.")
            elif account != avatar.account:
                avatars.update(avatar, account)

    def _kick(self, fields: Fields) -> Fields | None:
        avatar = self._game.avatars.named(fields["name"])
        if avatar is None:
            return None
        self._game.avatars.expel(avatar, "kicked", f"You were kicked by an admin. {fields['reason']}".strip())
        return {"name": avatar.account.name}
