"""Words that a player would read, but that no catalogue can hold."""

import ast
import re
from collections.abc import Iterator

from catalogues import CALL, LITERAL, sources
from gridhold_server.content.sentences import marked

# Elsewhere text is for operators and authors, and stays English.
FOR_PLAYERS = re.compile(
    r"server/gridhold_server/(sim/(?!checkpoint|gizmos|api/coroutines|api/senses)|host/(?!process)|content/descriptions|model/rules"
    r"|store/(accounts|groups|society|tokens))"
    r"|shared/gridhold_shared/(panels|text)\.py"
    r"|client/gridhold_client/(page/|connection|fetching|session|window/(?!scenery|display|panels/inspector|ui/runs))"
)
NOT_FOR_PLAYERS = re.compile(r"(Mistake|BadMessage|Fault|TypeVar|\w*\.error|log\.\w+|re\.\w+|.*\.(note|warn))$")
SAME_IN_ALL = re.compile(
    r"(.*Gridhold( replay| \{\},.*)?|Guest|Enter|Tab|Space|Esc|Shift)$"
)  # keys, and a guest's name
WORDS = re.compile(r"\W*(\{\} [a-z]{2,} [a-z]+.*[.!?]$|[A-Z][a-z]+($|[ .,:!?])|A [a-z])")
SCRIPT_WORDS = re.compile(r"""(["'`])[A-Z][a-z]+,?( [a-z$]\S*)+.*?\1""")
SCRIPT_COMMENT = re.compile(rf"({LITERAL})|//.*|/\*[\s\S]*?\*/")


def unmarked() -> Iterator[str]:
    for file, text in sources():
        if FOR_PLAYERS.match(file):
            found = _in_script(text) if file.endswith(".js") else in_python(ast.parse(text))
            yield from (f"{file}:{line}: {what}" for line, what in found)


def in_python(node: ast.AST) -> Iterator[tuple[int, str]]:
    match node:
        case ast.Expr(ast.Constant()) | ast.Compare() | ast.Assert() | ast.arg():
            return
        case ast.Call(function) if NOT_FOR_PLAYERS.match(ast.unparse(function)):
            return
        case ast.Call(ast.Name("Text"), [ast.JoinedStr() | ast.BinOp()]):
            yield node.lineno, "Text takes a literal sentence"
        case ast.Call(keywords=keywords) if marked(node):
            for keyword in keywords:
                yield from in_python(keyword)
        case ast.FormattedValue(part) | ast.BinOp(part, ast.Add()) | ast.BinOp(_, ast.Add(), part) if marked(part):
            yield node.lineno, "a Text that is put into a string stays English; use joined()"
        case ast.Constant(str(text)) if _is_words(text):
            yield node.lineno, f"{text!r} is not a Text"
        case ast.JoinedStr(parts) if _is_words(
            "".join(str(it.value) if isinstance(it, ast.Constant) else "{}" for it in parts)
        ):
            yield node.lineno, "an f-string cannot be translated"
        case _:
            types = getattr(node, "returns", None), getattr(node, "annotation", None)
            for child in ast.iter_child_nodes(node):
                if child not in types and not (
                    isinstance(node, ast.Subscript | ast.JoinedStr) and isinstance(child, ast.Constant)
                ):
                    yield from in_python(child)


def _is_words(text: str) -> bool:
    return bool(WORDS.match(text) and not SAME_IN_ALL.match(text))


def _in_script(text: str) -> Iterator[tuple[int, str]]:
    def blank(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n")

    code = CALL.sub(blank, SCRIPT_COMMENT.sub(lambda it: it[1] or blank(it), text))
    for number, line in enumerate(code.split("\n"), 1):
        if re.search(r"(?<![\w.$])(?<!function )(t|plural)\(", line):
            yield number, "t() and plural() take literal strings in double quotes"
        elif (words := SCRIPT_WORDS.search(line)) and not re.search(r"new \w*Error\(|console\.", line):
            yield number, f"{words[0]} is not inside t()"
