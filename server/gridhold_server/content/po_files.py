"""Writing a gettext catalogue, with all that its translator has done so far."""

import io
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog
from babel.messages.pofile import write_po

from gridhold_server.content.problems import ContentError, Problem
from gridhold_server.content.sentences import Sentence
from gridhold_server.content.tables import read_text
from gridhold_server.content.wording import Wording
from gridhold_shared.phrasebooks import BadCatalogue, forms_of, read_catalog, sources_of
from gridhold_shared.translation import key_of


class Updated(NamedTuple):
    data: bytes
    total: int
    untranslated: list[str]
    set_aside: int  # translations whose source has gone. They stay at the end of the file, and return with it


def updated(path: Path, tag: str, wording: Wording, project: str) -> Updated:
    """The same bytes for the same text, so there are no line numbers, and a date is kept."""
    catalog = _read(path, tag) if path.exists() and path.stat().st_size else _new(tag, project)
    before = {key_of(sources_of(it)[0]): it for it in (*catalog.obsolete.values(), *catalog) if it.id}
    for message in [it for it in catalog if it.id]:
        catalog.delete(message.id, message.context)
    sentences = {key_of(it.source): it for it in sorted(wording, key=lambda it: bool(it.plural))}
    for found, files in wording.items():
        source, plural = sentences[key := key_of(found.source)]
        old, count = before.pop(key, None), catalog.num_plurals if plural else 1
        forms = (forms_of(old) * count)[:count] if old else [""] * count
        is_stale = old and any(forms) and [*map(key_of, sources_of(old)[1:])] != ([key_of(plural)] if plural else [])
        message = catalog.add(
            (source, plural) if plural else source,
            tuple(forms) if plural else forms[0],
            [(file, 0) for file in dict.fromkeys(files)],
            ["fuzzy"] if old and (old.fuzzy or is_stale) else [],
            user_comments=old.user_comments if old else (),
        )
        message.flags.discard("python-format")  # which Babel guesses from any %
    catalog.obsolete = {key: it for key, it in before.items() if any(forms_of(it))}
    written = io.BytesIO()
    write_po(written, catalog, width=120, include_lineno=False)
    lacking = [sources_of(it)[0] for it in catalog if it.id and (it.fuzzy or not all(forms_of(it)))]
    return Updated(written.getvalue().rstrip() + b"\n", len(catalog), lacking, len(catalog.obsolete))


def sentences_in(path: Path, tag: str) -> Wording:
    messages = (it for it in _read(path, tag) if it.id) if path.exists() else ()
    return {Sentence(*sources_of(it)): [file for file, _ in it.locations] for it in messages}


def _read(path: Path, tag: str) -> Catalog:
    try:
        return read_catalog(read_text(path, str(path)), tag)
    except BadCatalogue as error:
        raise ContentError(Problem(str(path), f"line {error.line}", str(error))) from None


def _new(tag: str, project: str) -> Catalog:
    comment = "# Fill in each msgstr. Keep every {placeholder} of its msgid, in any order."
    catalog = Catalog(tag.replace("-", "_"), header_comment=comment, project=project, version="", fuzzy=False)
    catalog.msgid_bugs_address = catalog.last_translator = catalog.language_team = ""
    catalog.revision_date = catalog.creation_date
    return catalog
