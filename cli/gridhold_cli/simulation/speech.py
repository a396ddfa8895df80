"""What a random player types."""

from random import Random

from gridhold_client.mirror import Mirror
from gridhold_shared.requests import Chat, Command, Request

_ALWAYS = {
    "/party invite {name}": 24, "/party leave": 2, "/party kick {name}": 1, "/party lead {name}": 1, "/party lead": 1,
    "/party accept": 1, "/party decline": 1, "/guild accept": 1, "/p {words}": 2, "/g {words}": 1,
    "/ignore {name}": 3, "/unignore {name}": 3, "/ignore": 1, "/who": 1, "/help": 1, "/nonsense": 1,
    "/announce {words}": 1, "/mute {name}": 1, "/unmute {name}": 2, "/kick {name}": 1,
    "/copies": 1, "/copies visit {name}": 2,
}  # fmt: skip
_WITHOUT_A_GUILD = {"/guild create {name}": 16, "/guild invite {name}": 1}
_IN_A_GUILD = {
    "/guild invite {name}": 24, "/guild leave": 2, "/guild kick {name}": 3, "/guild promote {name}": 4,
    "/guild demote {name}": 2, "/guild lead {name}": 3, "/guild notice {words}": 2, "/g {words}": 4,
    "/guild disband {name}": 1, "/guild rename {name} Owls": 1,
}  # fmt: skip


def command(random: Random, mirror: Mirror, name: str) -> Request:
    lines = _ALWAYS | (_IN_A_GUILD if mirror.guild else _WITHOUT_A_GUILD)
    line = random.choices([*lines], [*lines.values()])[0]
    return Command(text=line.format(name=name, words=_words(random)))


def chat(random: Random, name: str) -> Request:
    if random.random() < 0.2:
        return Chat(channel="whisper", to=name, text=_words(random))
    return Chat(channel=random.choice(("nearby", "nearby", "world", "party", "guild")), text=_words(random))


def _words(random: Random) -> str:
    """Never the same twice, so that a checker knows a bubble by them."""
    return f"안녕 {{0}} {random.getrandbits(40):x}"
