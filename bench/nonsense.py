"""Requests of every type that are well formed, and often make no sense. A new field raises here until it has values."""

from random import Random
from typing import Any, get_args

from bench.outings import Player
from gridhold_server.host.sessions.session import FIRST_HOST_PANEL, HOST_SCREENS
from gridhold_shared.panels import NumberField
from gridhold_shared.requests import PIECE_BYTES, PROTOCOL_VERSION, AnyRequest, Intent, Press, Request

TYPES: tuple[type[Request], ...] = get_args(AnyRequest)
TEXTS = ("", "Buy gold! " * 20, "{name} %s \\ ' -- \x00\x1b[2J\u202e", "한글", "@", "-1")
# {other} is another of the abusers.
COMMANDS = (
    *("help", "who", "inn", "delve", "delve", "form", "bank", "p {text}", "g {text}", "{text}", "copies", "reload"),
    *("trade {other}", "trade {other}", "ignore {other}", "unignore {other}", "ignore", "party", "guild"),
    *(f"party {verb} {{other}}" for verb in ("invite", "invite", "kick", "lead")),
    *(f"guild {verb} {{other}}" for verb in ("invite", "invite", "kick", "lead", "promote", "demote", "rename")),
    *(f"{kind} {verb}" for kind in ("party", "guild") for verb in ("accept", "decline", "leave")),
    *("party lead", "guild create {me}", "guild disband {me}", "guild notice {text}"),
)


class Nonsense:
    def __init__(self, player: Player, random: Random, others: list[str]) -> None:
        self._player, self._random, self._others = player, random, others

    def make(self, model: type[Request], **given: Any) -> Request:
        """Most presses are of something that the player is really offered."""
        player, random = self._player, self._random
        if model is Press and not given and random.random() < 0.8:
            given = self._offered()
        if issubclass(model, Intent):
            given["seq"] = player.seq = player.seq + 1
        names = model.model_fields.keys() - {"type", *given}
        return model(**{name: random.choice(self._values(model, name)) for name in sorted(names)}, **given)

    def _values(self, model: type[Request], field: str) -> list[Any]:
        player, random = self._player, self._random
        other = random.choice(self._others or ["nobody"])
        match field:
            case "mode" | "channel":
                return list(get_args(model.model_fields[field].annotation))
            case "text" if model.__name__ == "Command":
                return [random.choice(COMMANDS).format(me=player.name, other=other, text=random.choice(TEXTS))[:200]]
            case "text":
                return list(TEXTS)
            case "name" | "to" | "about" | "token" | "invite":
                return [other, other, TEXTS[2], ""]
            case "id" | "uid" | "nonce" | "selected":
                return [random.randrange(500), 2**63 - 1]
        return {
            "version": [PROTOCOL_VERSION],
            "password": ["", "a long password"],
            "language": ["ko", "en", "ko", "en", "tlh", TEXTS[2]],
            "zone": [None] * 8 + [player.zone, "crypt#0"],
            "direction": range(8),
            "slot": [0, 0, 8],
            "x": [None, 0, 2047],
            "y": [None, 0, 2047],
            "count": [1, 2**31 - 1],
            "screen": [*HOST_SCREENS, "class", "look", "trade", TEXTS[2]],
            "hotkeys": [[], ["skill:swing"] * 10, ["", "item:potion"], [TEXTS[2]]],
            "panel": [0, 1, FIRST_HOST_PANEL + random.randrange(1000), player.panel.number if player.panel else 2],
            "action": [None, "", "accept", "accept 1", "offer potion", "ok", *TEXTS],
            "values": [None, {"text": TEXTS[2]}, {"amount": -1}, {str(it): 2**53 - 1 for it in range(8)}],
            "hash": [*player.assets, "0" * 64],
            "offset": [0, 1, PIECE_BYTES, 2**63 - 1],
            "on": [False, True],
            "registers": [False, True],
        }[field]

    def _offered(self) -> dict[str, Any]:
        player, random = self._player, self._random
        if player.invitations:
            action = random.choice(["accept", "accept", "decline"])
            return {"panel": random.choice(list(player.invitations)), "action": action, "values": None}
        if not (player.panel and player.panel.choices):
            return {}
        numbers, texts = (1, 1, 0, -1, 2**53 - 1, ""), (*TEXTS, *random.choices(self._others or [""], k=6), 7)
        values = {
            it.name: random.choice(numbers if isinstance(it, NumberField) else texts) for it in player.panel.fields
        }
        return {"panel": player.panel.number, "action": random.choice(player.panel.choices).action, "values": values}
