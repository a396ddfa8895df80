"""Gridhold's own text is all marked, in the catalogues, and translated. `python -m catalogues` updates them."""

import ast
import re

import pytest
from babel import Locale

from catalogues import all_updated
from catalogues.unmarked import in_python, unmarked
from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import Problems
from gridhold_shared.phrasebooks import ENGINE_TEXT, SHIPPED_NAMES, read_phrasebook


def readers(text, tag):
    """Who is given each sentence. A move between two files of the server changes nothing."""
    book, mistakes = read_phrasebook(text, tag)
    assert mistakes == []
    return {key: {re.match(r".*/page/|[^/]*", place)[0] for place in it.places} for key, it in book.items()}


def test_every_sentence_is_in_the_catalogues_and_translated():
    for path, result in all_updated().items():
        assert result.untranslated == [], f"Run 'python -m catalogues', and translate these in {path}"
        saved, current = path.read_text(encoding="utf-8"), result.data.decode()
        assert readers(saved, path.stem) == readers(current, path.stem), "Run 'python -m catalogues'"


def test_no_player_reads_words_that_are_not_marked():
    load_world(problems=(problems := Problems()))
    assert [*unmarked(), *map(str, problems.warnings)] == []


@pytest.mark.parametrize(
    "code",
    [
        'session.complain("You cannot do that.")',
        'notify(f"Received {title}.")',
        'notify(f"{name} has left the party.")',
        'notify(Text(f"Received {title}."))',
        'canvas.text(Text("Gold") + ":")',
    ],
)
def test_unmarked_words_are_noticed(code):
    assert len([*in_python(ast.parse(code))]) == 1


def test_every_shipped_language_is_named_as_babel_would():
    tags = ["en", *(path.stem for path in ENGINE_TEXT.glob("*.po"))]
    assert {tag: Locale.parse(tag, sep="-").display_name for tag in tags} == SHIPPED_NAMES
