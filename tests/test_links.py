"""Every link in the manual leads somewhere, and every page can be found."""

import re

import pytest

from tests.manual import ROOT

PAGES = sorted(ROOT.glob("docs/**/*.md"))


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(path):
    """The file and the anchor of each relative link."""
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(path)):
        yield (path.parent / name if name else path).resolve(), anchor


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("path", [*ROOT.glob("README*.md"), ROOT / "CHANGELOG.md", *PAGES], ids=lambda path: path.name)
def test_every_link_and_anchor_resolves(path):
    broken = [(to, anchor) for to, anchor in links(path) if not to.exists() or (anchor and anchor not in anchors(to))]
    assert broken == []


def test_the_readme_lists_every_page():
    assert {path.resolve() for path in PAGES} - {to for to, _ in links(ROOT / "README.md")} == set()
