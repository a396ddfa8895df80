"""Reads the manual's pages, for the tests that hold it to the code."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def page(name):
    [path] = ROOT.glob(f"docs/*/{name}.md")
    return path.read_text(encoding="utf-8")


def examples(name, language=r"\w+"):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def files_of(name):
    """An example that starts with a comment is a file of that name."""
    return dict(text.removeprefix("# ").split("\n", 1) for text in examples(name) if text.startswith("# "))
