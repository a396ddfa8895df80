import ast
from pathlib import Path

import pytest

from gridhold_server import brains

FILES = [path for path in sorted(Path(brains.__file__).parent.glob("*.py")) if path.stem != "__init__"]


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_shipped_brain_fits_a_screen_and_uses_only_the_public_api(path):
    source = path.read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(source)))
    assert len(source.splitlines()) <= 45
    assert {node.module for node in nodes if isinstance(node, ast.ImportFrom)} == {"gridhold_server"}
    assert not [node.attr for node in nodes if isinstance(node, ast.Attribute) and node.attr.startswith("_")]
