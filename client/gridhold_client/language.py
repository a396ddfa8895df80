"""The clients' own words. What a server sends is in the player's language already."""

import json
from functools import cache

from gridhold_shared.phrasebooks import ENGINE_TEXT, name_of, shipped
from gridhold_shared.translation import ENGLISH, Language, nearest


def own_languages() -> dict[str, str]:
    """Each under its own name, by tag."""
    return {tag: name_of(tag) for tag in (ENGLISH, *sorted(path.stem for path in ENGINE_TEXT.glob("*.po")))}


def client_language(wanted: str) -> Language:
    """English, if the clients have no words in that one."""
    if not wanted or nearest(wanted, [ENGLISH]):
        return Language()
    books = shipped(ENGINE_TEXT, "client/", "shared/")
    tag = [*nearest(wanted, books), ENGLISH][0]
    return Language(tag, of_engine=books[tag])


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
