"""Finding what players will read in a file of Python, without running it.

A string counts if it can reach a call that shows text. As it may also get there in ways that cannot be followed, so
does any other that looks like words, unless it stands where only names and notes for the author do.
"""

import ast
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Final, NamedTuple

from gridhold_server.content.syntax import nodes_in
from gridhold_shared.language import parse

# The places and keywords of the arguments that are shown. None is all places.
_SHOWING: Final[dict[str, tuple[tuple[int, ...] | None, tuple[str, ...]]]] = {
    **dict.fromkeys(("tell", "ask_text", "ask_number", "notify", "bubble", "say", "announce"), ((0,), ("text",))),
    **dict.fromkeys(("shop", "bank"), ((), ("greeting",))),
    **dict.fromkeys(("TextField", "NumberField"), ((0,), ("label",))),
    **dict.fromkeys(("ask", "Buttons", "Panel"), (None, ("title", "text"))),
    "set_goal": ((1,), ("text",)),
    "Button": ((0,), ("text", "details")),
    "Tile": ((), ("text", "details")),
    "Items": ((), ("title",)),
    "Table": ((0,), ("rows", "columns")),
    "Progress": ((2,), ("text",)),
    "Text": ((0,), ()),
    "plural": ((0, 1), ()),
}
_UNSEEN: Final = frozenset(
    [
        "print",
        "note",
        "give_up",
        "go_home",
        "verbatim",
        "once",
        "claim",
        "top",
        "add",
        "strftime",
        "compile",
        "match",
        "fullmatch",
        "search",
        "sub",
        "debug",
        "info",
        "warning",
        "error",
        "exception",
        "TypeVar",
        "npc",
        "chest",
        "door",
        "region",
        "command",
        "on_join",
        "on_kill",
        "on_use",
        "on_death",
        "on_monster_death",
        "every",
        "brain",
        "give",
        "take",
        "has",
        "count",
        "title_of",
        "learn",
        "knows",
        "forget",
        "summon",
        "dismiss",
        "spawn",
        "travel",
        "apply",
        "cure",
        "set_class",
        "play",
        "startswith",
        "endswith",
    ]
)
_PASSING_ON: Final = frozenset(("choice", "sorted", "list", "tuple", "reversed", "listed", "str"))
_GAPS: Final = re.compile(r"\{[^{}]*\}|%[-+ #0-9.]*[a-zA-Z]")
_WORDS: Final = re.compile(r"[A-Z][a-z]|[^\W\d_]{2}[.,:;!?]*( |$).*[^\W\d_]|[^\W\d_][.!?]+$|.*[^\W\x00-\x7f]")

Built = ast.JoinedStr | ast.BinOp | ast.Call


class Sentence(NamedTuple):
    source: str
    plural: str = ""


class Flaw(NamedTuple):
    line: int
    message: str


def looks_like_words(text: str) -> bool:
    return bool(_WORDS.match(_GAPS.sub("", text).strip()))


def marked(node: ast.AST) -> Sentence | None:
    """The literal sentence of a `Text(...)` or `Text.plural(...)`."""
    if isinstance(node, ast.Call) and (name := re.search(r"(^|\.)Text(\.plural)?$", _dotted(node.func))):
        literals = [it.value for it in node.args if isinstance(it, ast.Constant) and isinstance(it.value, str)]
        if len(literals) == len(node.args) == (2 if name[2] else 1):
            return Sentence(*literals)
    return None


class Scan:
    def __init__(self, tree: ast.Module) -> None:
        self.sentences: list[Sentence] = []  # in the file's order
        self.flaws: list[Flaw] = []
        self._values: dict[str, list[ast.expr]] = defaultdict(list)  # all that each name may hold, or function give
        self._shown: set[ast.AST] = set()
        self._functions = {
            it.name: it for it in nodes_in(tree) if isinstance(it, ast.FunctionDef | ast.AsyncFunctionDef)
        }
        for node in nodes_in(tree):
            self._note_values(node)
        for node in nodes_in(tree):
            if isinstance(node, ast.Call):
                self._follow(_shown_arguments(node))
        self._visit(tree, unseen=False)

    def _note_values(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets, value):
                for target in targets:
                    self._bind(target, value)
            case ast.AnnAssign(target, _, ast.expr() as value) | ast.NamedExpr(target, value):
                self._bind(target, value)
            case ast.For(target, value) | ast.comprehension(target, value) | ast.AugAssign(target, _, value):
                self._bind(target, value)
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                self._values[name] += [it.value for it in nodes_in(node) if isinstance(it, ast.Return) and it.value]
            case ast.Call(ast.Name(name), arguments, keywords) if name in self._functions:
                for parameter, value in zip(self._functions[name].args.args, arguments, strict=False):
                    self._values[parameter.arg].append(value)
                for keyword in keywords:
                    self._values[keyword.arg or ""].append(keyword.value)
            case ast.Call(ast.Attribute(ast.Name(name), "append" | "extend"), [value]):
                self._values[name].append(value)

    def _bind(self, target: ast.expr, value: ast.expr) -> None:
        if isinstance(target, ast.Name):
            self._values[target.id].append(value)
        elif isinstance(target, ast.Subscript):
            self._bind(target.value, ast.Dict([target.slice], [value]))
        elif isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            for part, its_value in zip(target.elts, value.elts, strict=False):
                self._bind(part, its_value)

    def _follow(self, shown: Iterable[ast.expr]) -> None:
        waiting = [*shown]
        while waiting:
            if (node := waiting.pop()) not in self._shown:
                self._shown.add(node)
                waiting += self._origins(node)

    def _origins(self, node: ast.expr) -> list[ast.expr]:
        match node:
            case ast.Name(name):
                return self._values[name]
            case ast.IfExp(_, one, other):
                return [one, other]
            case ast.BoolOp(_, values) | ast.List(values) | ast.Tuple(values):
                return values
            case ast.Dict(keys):
                return [key for key in keys if key]
            case ast.Subscript(ast.Name(name)):
                tables = (it.values if isinstance(it, ast.Dict) else [it] for it in self._values[name])
                return [value for table in tables for value in table]
            case ast.Subscript(value) | ast.Starred(value) | ast.Await(value) | ast.NamedExpr(_, value):
                return [value]
            case ast.ListComp(value) | ast.GeneratorExp(value):
                return [value]
            case ast.Call(function, arguments) if _called(node) in _PASSING_ON:
                return arguments[:1]
            case ast.Call(ast.Name() as function):
                return [function]
        return []

    def _visit(self, node: ast.AST, *, unseen: bool) -> None:
        is_shown = node in self._shown
        if sentence := marked(node):
            assert isinstance(node, ast.Call)
            self.sentences.append(sentence)
            self.flaws += (Flaw(node.lineno, message) for message in _gap_mistakes(sentence, node))
            children: Iterable[ast.AST] = node.keywords
            unseen = True  # an argument is put in as it is
        elif isinstance(node, Built) and (pieces := _pieces(node)) is not None:
            has_words = any(re.search(r"[^\W\d_]{2}|[^\W\x00-\x7f]", _GAPS.sub("", it)) for it in pieces)
            if has_words if is_shown else not unseen and looks_like_words("{}".join(pieces)):
                how = "An f-string" if isinstance(node, ast.JoinedStr) else "Text that is put together from pieces"
                advice = 'Write the whole sentence as in Text("You have {n} pelts", n=count).'
                self.flaws.append(Flaw(node.lineno, f"{how} cannot be translated. {advice}"))
                return
            children, unseen = ast.iter_child_nodes(node), True
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            if re.search(r"[^\W\d_]", node.value) if is_shown else not unseen and looks_like_words(node.value):
                self.sentences.append(Sentence(node.value))
            return
        else:
            children = ast.iter_child_nodes(node)
        if isinstance(node, ast.AsyncFunctionDef) and any(_called(it) == "command" for it in node.decorator_list):
            self.sentences += filter(None, [help_of(node)])
        hidden = _unseen_parts(node)
        for child in children:
            self._visit(child, unseen=unseen or child in hidden)


def help_of(command: ast.FunctionDef | ast.AsyncFunctionDef) -> Sentence | None:
    summary = (ast.get_docstring(command) or "").partition("\n")[0]
    return Sentence(summary) if summary else None


def _unseen_parts(node: ast.AST) -> list[ast.AST | None]:
    match node:
        case ast.Expr(ast.Constant() as value) | ast.Subscript(_, value):
            return [value]
        case ast.Raise() | ast.Assert() | ast.Compare() | ast.MatchValue():
            return [it for it in ast.iter_child_nodes(node) if not isinstance(it, ast.Await | ast.NamedExpr)]
        case ast.Call(_, arguments) if _called(node) in _UNSEEN:
            return [*arguments, *node.keywords]
        case ast.Call(_, arguments) if _called(node) in ("set_goal", "Tile"):
            return [*arguments[:1]]
        case ast.Call(_, arguments) if _called(node) in ("shop", "Items"):
            return [*arguments]
        case ast.arg(annotation=value) | ast.AnnAssign(annotation=value):
            return [value]
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            return [node.returns]
    return []


def _shown_arguments(call: ast.Call) -> list[ast.expr]:
    places, keywords = _SHOWING.get(_called(call), ((), ()))
    shown = [it for at, it in enumerate(call.args) if places is None or at in places]
    return shown + [it.value for it in call.keywords if it.arg in keywords]


def _pieces(node: ast.expr) -> list[str] | None:
    """The literal parts of a string that is built as the script runs."""
    match node:
        case ast.JoinedStr(values):
            return [str(it.value) if isinstance(it, ast.Constant) else "" for it in values]
        case ast.Constant(str(text)):
            return [text]
        case ast.BinOp(left, ast.Add() | ast.Mod(), right):
            sides = _pieces(left), _pieces(right)
            return None if sides == (None, None) else [piece for side in sides for piece in side or [""]]
        case ast.Call(ast.Attribute(value, "format")):
            return _pieces(value)
        case ast.Call(_, [ast.Constant(str(text)), *_]) if _called(node) == "Text":
            return [text]
    return None


def _gap_mistakes(sentence: Sentence, call: ast.Call) -> Iterator[str]:
    given = {keyword.arg for keyword in call.keywords}
    try:
        names = {re.split(r"[.\[]", gap.name)[0] for form in sentence for gap in parse(form)[1]}
    except ValueError:
        yield from ["This text has a stray brace. Write {{ and }} for a brace itself."] if given else []
        return
    if None not in given:
        yield from (f"This text has the gap {{{name}}}, but is given no {name}=." for name in sorted(names - given))


def _called(node: ast.expr) -> str:
    return _dotted(node.func if isinstance(node, ast.Call) else node).rpartition(".")[2]


def _dotted(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{_dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""
