"""Putting sentences into a language, and choosing the language."""

import re
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from gridhold_shared.language import Text, fill, plain

ENGLISH: Final = "en"  # that the engine and the starter are written in
FORMS_KNOWN: Final = 200  # plural rules repeat by hundreds from 100 on
_TAG: Final = re.compile(r"([a-z]{2,3})((?:[-_][a-z0-9]{2,8}){0,3})(?:[.@].*)?", re.IGNORECASE | re.ASCII)
# What people write for a language, though no system asks for it so. Kanuri, whose tag is kr, needs its region.
_MEANT: Final = {"kr": "ko", "kor": "ko", "jp": "ja", "jpn": "ja", "cn": "zh", "eng": "en"}
_TRADITIONAL_CHINESE: Final = re.compile("zh-(Hant|TW|HK|MO)")


class Entry(NamedTuple):
    forms: Sequence[str]  # the translation, or each of its plural forms
    form_of: Sequence[int]  # which of them each number below FORMS_KNOWN takes
    places: Sequence[str]  # the files that it is found in


Phrasebook = Mapping[str, Entry]  # by `key_of` the source


def key_of(source: str) -> str:
    """Spacing and Unicode form are tidied on a text's way to the player, so they tell no two sources apart."""
    return unicodedata.normalize("NFC", " ".join(source.split()))


@dataclass(frozen=True, slots=True, eq=False)
class Language:
    """Call it with any string. What it has no translation for stays as it was written."""

    tag: str = ENGLISH
    of_world: Phrasebook = field(default_factory=dict)
    of_engine: Phrasebook = field(default_factory=dict)  # only for a Text: a world's own "Back" may mean another

    def __call__(self, text: str) -> str:
        if not (text and (self.of_world or self.of_engine)):
            return plain(text)
        if not isinstance(text, Text):
            entry = self.of_world.get(key_of(text)) if self.of_world else None
            return entry.forms[0] if entry else text
        key, n = key_of(text.source), abs(text.n)
        arguments = {name: self(it) if isinstance(it, Text) else it for name, it in text.arguments.items()}
        if entry := self.of_world.get(key) or self.of_engine.get(key):
            form = entry.forms[min(entry.form_of[n if n < FORMS_KNOWN else 100 + n % 100], len(entry.forms) - 1)]
        elif arguments == text.arguments:
            return plain(text)
        else:
            form = text.plural_source if text.plural_source and text.n != 1 else text.source
        try:
            sentence = fill(form, arguments)
        except (KeyError, ValueError):  # it was saved before the author changed its plural
            return plain(text)
        return text.finish(sentence) if text.finish else sentence


AS_WRITTEN: Final = Language()


def tidy_tag(tag: str) -> str:
    """ "pt_br.UTF-8" is "pt-BR". Empty if it is no language's tag."""
    if not (found := _TAG.fullmatch(_MEANT.get(tag.strip().lower(), tag.strip()))):
        return ""
    rest = (part.title() if len(part) == 4 else part.upper() for part in re.split("[-_]", found[2]) if part)
    return "-".join((found[1].lower(), *rest))


def nearest(wanted: str, offered: Collection[str]) -> list[str]:
    """Those of the same language, the best first: the very one, a wider one, then another region's."""
    tag = tidy_tag(wanted)

    def distance(other: str) -> tuple[bool, int, str]:
        other_script = bool(_TRADITIONAL_CHINESE.match(tag)) != bool(_TRADITIONAL_CHINESE.match(other))
        return other_script, -len(other) if f"{tag}-".startswith(f"{other}-") else 0, other

    return sorted((it for it in offered if it.partition("-")[0] == tag.partition("-")[0]), key=distance)
