"""The texts in a world's own Python, and what it compares with them."""

import ast
import re
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from typing import Final

from gridhold_server.content.syntax import nodes_in, tree_of

_GAP: Final = re.compile(r"\{[^{}]*\}|%[sd]")


class Words:
    """Whether the code may use a text, whole or put together. It errs towards yes."""

    def __init__(self, files: Mapping[str, bytes], also: Collection[str] = ()) -> None:
        self.trees: dict[str, ast.Module] = {}
        self.literals: set[str] = set()
        self._also, self._data = also, list[bytes]()
        for file, source in files.items():
            if not file.lower().startswith(("scripts/", "brains/")):
                continue
            if not file.lower().endswith(".py"):
                self._data.append(source)
            elif tree := tree_of(source):
                self.trees[file] = tree
        shapes: set[str] = set()
        for node in self.nodes():
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                self.literals.add(node.value)
            if len(pieces := _pieces(node)) > 1 and "".join(pieces).strip():
                shapes.add("*".join(pieces))
        self._shapes = [shape.split("*") for shape in shapes]

    def __contains__(self, name: object) -> bool:
        assert isinstance(name, str)
        if name in self.literals or name in self._also or any(name.encode() in data for data in self._data):
            return True
        return any(
            name.startswith(first) and name.endswith(last) and all(piece in name for piece in middle)
            for first, *middle, last in self._shapes
        )

    def nodes(self) -> Iterator[ast.AST]:
        return (node for tree in self.trees.values() for node in nodes_in(tree))

    def compared_with(self, attribute: str) -> Iterator[tuple[str, int, str]]:
        """The file, line and text of each test of an attribute, given as a pattern for the end of its dotted name."""

        def is_it(node: ast.AST) -> bool:
            ends_so = isinstance(node, ast.Attribute) and attribute.endswith(node.attr)
            return ends_so and bool(re.search(rf"\b{attribute}$", ast.unparse(node)))

        for file, tree in self.trees.items():
            for node, bound in _with_bindings(tree) if any(map(is_it, nodes_in(tree))) else ():
                others: list[ast.AST] = []
                match node:
                    case ast.Compare(left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()], [right]):
                        others = [right] if is_it(left) else [left] if is_it(right) else []
                    case ast.Match(subject, cases) if is_it(subject):
                        patterns = (it for case in cases for it in ast.walk(case.pattern))
                        others = [it.value for it in patterns if isinstance(it, ast.MatchValue)]
                for other in others:
                    yield from ((file, line, text) for line, text in _texts(other, bound))


Bindings = Mapping[str, list[tuple[int, str]]]  # the texts that a name stands for, with their lines


def _with_bindings(tree: ast.Module) -> Iterator[tuple[ast.AST, Bindings]]:
    """Every node, with the constants of its file and the variables of the loops around it."""
    bound: Bindings = {}
    for statement in tree.body:
        match statement:
            case ast.Assign([ast.Name(name)], value) if name.isupper():
                bound = {**bound, name: _texts(value, bound)}
    waiting: deque[tuple[ast.AST, Bindings]] = deque([(tree, bound)])
    while waiting:
        node, bound = waiting.popleft()
        if isinstance(node, ast.For) and isinstance(node.target, ast.Name):
            bound = {**bound, node.target.id: _texts(node.iter, bound)}
        yield node, bound
        waiting += ((child, bound) for child in ast.iter_child_nodes(node))


def _texts(node: ast.AST | None, bound: Bindings) -> list[tuple[int, str]]:
    match node:
        case ast.Constant(str(text)):
            return [(node.lineno, text)]
        case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
            return [found for part in parts for found in _texts(part, bound)]
        case ast.Dict(keys):
            return [found for key in keys for found in _texts(key, bound)]
        case ast.Name(name):
            return bound.get(name, [])
    return []


def _pieces(node: ast.AST) -> list[str]:
    """The fixed parts of a text that is put together, with a gap between each two."""
    match node:
        case ast.Constant(str(text)):
            return _GAP.split(text)
        case ast.JoinedStr(parts):
            return _joined(parts)
        case ast.BinOp(_, ast.Add(), _):
            terms = []
            while isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):  # a long sum is too deep for recursion
                terms.append(node.right)
                node = node.left
            return _joined([node, *reversed(terms)])
    return ["", ""]


def _joined(parts: list[ast.expr]) -> list[str]:
    pieces = [""]
    for first, *rest in map(_pieces, parts):
        pieces[-1:] = [pieces[-1] + first, *rest]
    return pieces
