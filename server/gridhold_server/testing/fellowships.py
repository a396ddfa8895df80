"""A Scenario has no host, so this keeps its parties and guilds. It knows no ranks, limits or lapsing invitations."""

from collections.abc import Mapping
from itertools import count

from gridhold_server.model.inputs import Affiliate
from gridhold_server.testing.actors import require_known


class Fellowships:
    def __init__(self) -> None:
        self._parties: dict[int, int] = {}  # by character, in the order of joining
        self._guilds: dict[int, str] = {}
        self._inviters: dict[tuple[str, int], int] = {}  # by command, and who is invited
        self._ids = count(1)

    def party_of(self, character: int) -> list[int]:
        return [member for member, party in self._parties.items() if party == self._parties.get(character)]

    def input_for(self, character: int) -> Affiliate:
        return Affiliate(character, self._parties.get(character, 0), self._guilds.get(character, ""))

    def obey(self, character: int, command: str, text: str, characters: Mapping[str, int]) -> None:
        verb, _, name = text.strip().partition(" ")
        if verb in ("invite", "kick"):
            require_known("player", name.lower(), characters)
        match command, verb:
            case _, "invite":
                self._inviters[command, characters[name.lower()]] = character
            case "party", "accept" if inviter := self._inviters.pop((command, character), 0):
                self._parties[character] = self._parties.setdefault(inviter, next(self._ids))
            case "guild", "accept" if (inviter := self._inviters.pop((command, character), 0)) in self._guilds:
                self._guilds[character] = self._guilds[inviter]
            case _, "accept":
                raise AssertionError("No such invitation is waiting.")
            case "guild", "create":
                self._guilds[character] = name
            case _, "leave" | "kick":
                leaver = characters[name.lower()] if verb == "kick" else character
                (self._parties if command == "party" else self._guilds).pop(leaver, None)
                self._parties = {it: party for it, party in self._parties.items() if len(self.party_of(it)) > 1}
            case _:
                raise AssertionError(f"A Scenario has no /{command} {verb}. Use a Playtest.")
