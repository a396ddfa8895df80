"""The clients' own words. What a server sends is in the player's language already."""

import json
from functools import cache

from gridhold_shared.phrasebooks import ENGINE_TEXT, engine_language, name_of, shipped
from gridhold_shared.translation import ENGLISH, Language


def own_languages() -> dict[str, str]:
    """Each under its own name, by tag."""
    return {tag: name_of(tag) for tag in (ENGLISH, *sorted(path.stem for path in ENGINE_TEXT.glob("*.po")))}


def client_language(wanted: str) -> Language:
    return engine_language(wanted, "client/", "shared/")


def page_words(wanted: str) -> bytes:
    """What page/language.js loads, for any string."""
    return _page_words(client_language(wanted).tag)


@cache
def _page_words(tag: str) -> bytes:
    book = shipped(ENGINE_TEXT, "client/gridhold_client/page/")[tag]
    words = {
        "language": tag,
        "languages": own_languages(),
        "messages": {source: entry.forms for source, entry in book.items()},
        "forms": next((entry.form_of for entry in book.values()), []),
    }
    return json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()
