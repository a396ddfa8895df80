"""What artists call their animations: `WalkDown`, `hero_run_l` and `Attack 1 (north)`."""

import re
from collections.abc import Mapping
from typing import Final

from gridhold_shared.posing import ANY_WAY, Facings
from gridhold_shared.sheets import DOWN, LEFT, RIGHT, UP, Clip

# The first word of each is its own name. An earlier word is preferred, so `run` is used only for lack of `walk`.
_SPELLINGS: Final = (
    "wind_up windup anticipation anticipate charge prepare telegraph",
    "death die dead dying dies defeat defeated faint ko",
    "hit hurt damage damaged takehit gethit flinch",
    "aim aiming",
    "shoot shooting shot bow ranged throw",
    "chant channel",
    "cast casting spell spellcast magic",
    "strike attack attacking atk slash swing melee thrust stab punch bite sword kick",
    "jump jumping hop leap",
    "walk walking move moving run running fly flying swim crawl",
    "idle stand standing still rest breathe default",
    "open opened",
    "closed close shut",
    "loop spin",
)
WORDS: Final = {word: line.split()[0] for line in _SPELLINGS for word in line.split()}
ANIMATIONS: Final = tuple(dict.fromkeys(WORDS.values()))
DIRECTIONS: Final = {
    word: facing
    for facing, words in (
        (DOWN, "down south front forward d s"),
        (LEFT, "left west l w"),
        (RIGHT, "right east side sideways horizontal r e"),
        (UP, "up north back backward u n"),
    )
    for word in words.split()
}
_DIAGONALS: Final = {"ne": RIGHT, "se": RIGHT, "nw": LEFT, "sw": LEFT}
_WIND_UPS: Final = {"strike": "wind_up", "shoot": "aim", "cast": "chant"}
_LONG_WAYS: Final = "|".join(word for word in DIRECTIONS if len(word) > 1)
_RUN_TOGETHER: Final = re.compile(rf"({_LONG_WAYS})?({'|'.join(WORDS)})?({_LONG_WAYS})?({_LONG_WAYS})?")


def words_of(name: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower()
    words = re.findall(r"[^\W\d_]+", re.sub(r"wind[ _-]up", "windup", spaced))
    parts = ((word, None if word in WORDS else _RUN_TOGETHER.fullmatch(word)) for word in words)
    return [part for word, split in parts for part in (split.groups() if split else [word]) if part]


def understand(name: str) -> tuple[str, int, tuple[int, ...]] | None:
    """Its animation and facing, and how far down the list it is among those for the same. A bare direction walks."""
    words = words_of(name)
    ways = [DIRECTIONS[word] for word in words if word in DIRECTIONS]
    slants = [_DIAGONALS[word] for word in words if word in _DIAGONALS]
    known = [word for word in WORDS if word in words]
    if not known and not (words and len(ways) == len(words)):
        return None
    word = known[0] if known else "walk"
    facing = next((way for way in (*slants, *ways) if way in (LEFT, RIGHT)), ways[0] if ways else ANY_WAY)
    return WORDS[word], facing, (bool(slants) or len(ways) > 1, list(WORDS).index(word), len(words))


def gather(clips: Mapping[str, Clip]) -> dict[str, Facings]:
    """By animation and facing. An attack with no wind-up of its own gives its first half to be that."""
    understood = [(meaning, clip) for name, clip in clips.items() if (meaning := understand(name))]
    found: dict[str, dict[int, Clip]] = {}
    for (animation, facing, _), clip in sorted(understood, key=lambda pair: pair[0][2]):
        found.setdefault(animation, {}).setdefault(facing, clip)
    for strike, wind_up in _WIND_UPS.items():
        whole = found.get(strike, {})
        if wind_up not in found and whole and all(len(clip) > 1 for clip in whole.values()):
            found[wind_up] = {facing: clip[: len(clip) // 2] for facing, clip in whole.items()}
            found[strike] = {facing: clip[len(clip) // 2 :] for facing, clip in whole.items()}
    return dict(found)
