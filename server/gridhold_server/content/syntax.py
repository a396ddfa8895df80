"""Syntax trees of a world's Python. Several checks read each file, and a reload changes few of them."""

import ast
import warnings
from functools import lru_cache

from gridhold_server.content.scratch import scratch


@scratch
@lru_cache(maxsize=64)
def tree_of(source: bytes) -> ast.Module | None:
    """None if it is not Python, which importing the file reports. The tree is shared, so it must not be changed."""
    try:
        with warnings.catch_warnings(action="ignore"):  # importing shows them
            return ast.parse(source)
    except (SyntaxError, ValueError):
        return None


@scratch
@lru_cache(maxsize=256)
def nodes_in(node: ast.AST) -> tuple[ast.AST, ...]:
    return tuple(ast.walk(node))
