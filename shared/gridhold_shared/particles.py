"""Korean particles, whose form depends on how the word before them ends: 검을, but 투구를."""

import re
import unicodedata
from typing import Final, Literal

Ending = Literal["vowel", "consonant", "rieul"]

# Each as it is after a consonant and after a vowel, and what may follow it within the same word.
_PARTICLES: Final = (
    ("으로", "로", "는|도|서|써|부터|의|만"),
    ("이라", "라", "고|는|면|도|서|니"),
    ("이란", "란", ""),
    ("이랑", "랑", "은|도"),
    ("이나", "나", ""),
    ("이며", "며", ""),
    ("이여", "여", ""),
    ("이에요", "예요", ""),
    ("이었", "였", "[가-힣]+"),
    ("을", "를", ""),
    ("이", "가", ""),
    ("은", "는", ""),
    ("과", "와", "는|도|의"),
    ("아", "야", ""),
    ("이야", "야", ""),
)


def _spellings(closed: str, open_: str, tails: str) -> str:
    """Both forms at once, as in 을(를), 을/를 and (으)로, or either alone at the end of a word."""
    both = [rf"{a}\({b}\)|\({a}\){b}|{a}/{b}" for a, b in ((closed, open_), (open_, closed))]
    both += [rf"\({closed[0]}\){open_}"] if closed[1:] == open_ else []
    return f"({'|'.join(both)}|(?:{closed}|{open_})(?=(?:{tails})?(?![가-힣])))"


_AFTER_A_GAP: Final = re.compile(rf"""['"’”)\]」』>]*(?:{"|".join(_spellings(*it) for it in _PARTICLES)})""")
_LAST_WORD: Final = re.compile(r"(?:[A-Za-z]+|[^\W_]|%)(?=(?:[^\w%]|_)*$)")
_ASIDE: Final = re.compile(r"(?<=\S) ?\([^()]*\)$")
# As a Korean reader says them. An English word is a guess from its spelling; capitals are read letter by letter.
_RIEUL: Final = re.compile(r"[178ㄹ]|[A-Z]*[LR]|.*le?")
_CONSONANT: Final = re.compile(r"[036ㄱ-ㅎんン]|[A-Z]*[MN]|.*(ng|[mn]e?|ck|mb|(?<![aeiouAEIOU])[aeiou]([bckp]|tt?|pp))")


def ending_of(word: str) -> Ending | None:
    """None if there is no telling how it is said."""
    found = _LAST_WORD.search(_ASIDE.sub("", unicodedata.normalize("NFC", word[-40:])))
    last = found[0] if found else ""
    if "가" <= last <= "힣":
        final = (ord(last) - ord("가")) % 28
        return "vowel" if final == 0 else "rieul" if final == 8 else "consonant"
    last = last.lower() if len(last) > 3 else last
    if _RIEUL.fullmatch(last):
        return "rieul"
    if _CONSONANT.fullmatch(last):
        return "consonant"
    return "vowel" if last and (last.isascii() or "ぁ" <= last <= "ㅣ") else None


def agreeing(word: str, rest: str) -> str:
    """`rest`, with the particle that it begins with, if any, in the form that follows `word`."""
    if rest.isascii() or not (found := _AFTER_A_GAP.match(rest)):
        return rest
    assert found.lastindex
    closed, open_, _ = _PARTICLES[found.lastindex - 1]
    ending = ending_of(word)
    if ending is None:
        form = f"({closed[0]}){open_}" if closed[1:] == open_ else f"{closed}({open_})"
    else:
        form = open_ if ending == "vowel" or (ending == "rieul" and open_ == "로") else closed
    return rest[: found.start(found.lastindex)] + form + rest[found.end() :]
