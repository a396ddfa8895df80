"""Reading gettext catalogues: a world's, and those that come with Gridhold."""

import gettext
import io
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Final

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, read_po, unescape

from gridhold_shared.language import parse
from gridhold_shared.text import printable_lines
from gridhold_shared.translation import AS_WRITTEN, ENGLISH, FORMS_KNOWN, Entry, Language, Phrasebook, key_of, nearest

ENGINE_TEXT: Final = Path(__file__).parent / "locale"  # for the server, the window and the page
SERVER_PLACES: Final = ("server/", "shared/")  # of the engine's sentences that a server sends
SHIPPED_NAMES: Final = {ENGLISH: "English", "ko": "한국어"}  # so that a server need not load Babel's data for them
_STRING: Final = r'"(?:[^"\\]|\\.)*"'
_LINE: Final = re.compile(rf"\s*(#.*|((msgid(_plural)?|msgctxt|msgstr(\[\d\])?)\s+)?{_STRING})?\s*")
_SOURCE: Final = re.compile(rf"^(?:msgctxt((?:\s+{_STRING})+)(?:\s+#.*)*\s+)?msgid((?:\s+{_STRING})+)", re.MULTILINE)
_parse_uncached: Final = parse.__wrapped__  # most of a catalogue is never said


class BadCatalogue(ValueError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def read_catalog(text: str, tag: str) -> Catalog:
    """Raises BadCatalogue, also where Babel would guess: at a missing quote, or a source that stands twice."""
    return _read(text, tag)[0]


def _read(text: str, tag: str) -> tuple[Catalog, list[Message]]:
    """Also its messages. Iterating it would format its header's dates, for which Babel loads 5 MB and keeps them."""
    lines = [line.strip() for line in re.split(r"\r\n?|\n", unicodedata.normalize("NFC", text))]
    for number, line in enumerate(lines, 1):
        if not _LINE.fullmatch(line):
            raise BadCatalogue(number, 'A line is a # comment, or such as msgstr "text", with \\" for a quote inside.')
        if re.search(r"nplurals\s*=\s*\d\d", line):  # Babel would make room for so many
            raise BadCatalogue(number, "No language has so many plural forms. Correct nplurals.")
    text, keys = "\n".join(lines), dict[tuple[str, str], None]()
    for found in _SOURCE.finditer(text):
        if (key := (_unquoted(found[2]), _unquoted(found[1] or ""))) in keys:
            raise BadCatalogue(text.count("\n", 0, found.start()) + 1, "This msgid stands twice. Remove one of them.")
        keys[key] = None
    try:
        catalog = read_po(io.StringIO(text), locale=tag.replace("-", "_"), abort_invalid=True)
    except PoFileError as error:
        raise BadCatalogue(error.lineno + 1, f"{str(error).rpartition(' on ')[0]}.") from None
    except (ValueError, LookupError) as error:
        raise BadCatalogue(1, f"Its header cannot be read: {error}.") from None
    catalog.charset = "utf-8"
    messages = (catalog.get(source, context) or catalog.get(source) for source, context in keys)
    return catalog, [message for message in messages if message]


def _unquoted(strings: str) -> str:
    return "".join(map(unescape, re.findall(_STRING, strings)))


@lru_cache(maxsize=32)
def read_phrasebook(text: str, tag: str) -> tuple[Phrasebook, list[BadCatalogue]]:
    """The translations that can be used, and what is wrong with the others. Fuzzy ones await a translator."""
    try:
        catalog, messages = _read(text, tag)
        form_of = _plural_forms(catalog)
    except BadCatalogue as error:
        return {}, [error]
    book, mistakes = {}, []
    for message in messages:
        sources, forms = sources_of(message), forms_of(message)
        if message.id and not message.fuzzy and any(forms):
            if mistake := next(_mistakes(message), ""):
                mistakes.append(BadCatalogue(message.lineno or 0, f"The translation of {sources[0][:60]!r} {mistake}."))
            else:
                places = [place for place, _ in message.locations]
                book[key_of(sources[0])] = Entry([*map(printable_lines, forms)], form_of, places)
    return book, mistakes


def sources_of(message: Message) -> list[str]:
    return [message.id] if isinstance(message.id, str) else [*message.id]


def forms_of(message: Message) -> list[str]:
    return [message.string] if isinstance(message.string, str) else [*(message.string or [""])]


def _plural_forms(catalog: Catalog) -> list[int]:
    try:
        return [max(0, form) for form in map(gettext.c2py(catalog.plural_expr), range(FORMS_KNOWN))]
    except (ValueError, ArithmeticError):
        raise BadCatalogue(1, "The rule in its header's Plural-Forms cannot be worked out.") from None


def _mistakes(message: Message) -> Iterator[str]:
    sources, forms = sources_of(message), forms_of(message)
    if message.context:
        yield "has a msgctxt, which no text of the game has. Remove that line"
    if not all(forms):
        yield "lacks one of its plural forms"
    if max(map(len, forms)) > (most := 8 * len(sources[-1]) + 200):
        yield f"is over {most:,} characters long"
    try:
        gaps = [gap for source in sources for gap in _parse_uncached(source)[1]]
    except ValueError:
        return  # a plain string, whose braces are only braces
    needed, spare = {gap.name for gap in gaps}, {"n"} if len(sources) > 1 else set()
    listed = ", ".join(f"{{{name}}}" for name in sorted(needed | spare)) or "none"
    for form in forms:
        try:
            used = _parse_uncached(form)[1]
        except ValueError:
            yield "has a stray brace. Write {{ and }} for a brace itself"
            return
        for gap in used:
            if gap.whole not in needed | spare | {it.whole for it in gaps}:
                yield f"has the placeholder {{{gap.whole}}}, which its source lacks. It has: {listed}"
        for name in sorted(needed - spare - {gap.name for gap in used}):
            yield f"lacks the placeholder {{{name}}}"


@cache
def shipped(folder: Path, *under: str) -> dict[str, Phrasebook]:
    """By language, what one of Gridhold's own folders has for the files whose paths begin so. English is empty."""
    books: dict[str, Phrasebook] = {ENGLISH: {}}
    for path in sorted(folder.glob("*.po")):
        book = read_phrasebook(path.read_text(encoding="utf-8"), path.stem)[0]
        books[path.stem] = {key: it for key, it in book.items() if any(at.startswith(under) for at in it.places)}
    return books


def engine_language(wanted: str, *under: str) -> Language:
    """Without any world's text. English, if Gridhold lacks that language."""
    if not wanted or nearest(wanted, [ENGLISH]):
        return AS_WRITTEN
    books = shipped(ENGINE_TEXT, *under)
    tag = [*nearest(wanted, books), ENGLISH][0]
    return Language(tag, of_engine=books[tag])


@cache
def name_of(tag: str) -> str:
    """What a language calls itself, or its tag if Babel does not know it."""
    if tag in SHIPPED_NAMES:
        return SHIPPED_NAMES[tag]
    try:
        name = Locale.parse(tag, sep="-").display_name or tag
    except (ValueError, UnknownLocaleError):
        return tag
    return name[0].upper() + name[1:]
