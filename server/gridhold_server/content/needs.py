"""What a brain's source shows that it needs of its monster, so that a lack is known before a player comes by."""

import ast
import inspect
import textwrap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

from gridhold_server.content.scratch import scratch
from gridhold_server.model.declarations import Brain
from gridhold_server.model.specs import canonical

# The verbs that take a skill, and its place among their arguments. `chase` takes it only by name.
_SKILL_VERBS = {"attack": 1, "can_hit": 1, "use": 0, "is_ready": 0, "chase": 1}
_UNKNOWN = object()


@dataclass(slots=True)
class Needs:
    any_skill: bool = False
    skills: set[str] = field(default_factory=set)
    reads_route: bool = False


class NeedsReader:
    """Follows calls to other functions, and leaves out the branches that the parameters switch off."""

    def read(self, brain: Brain, params: Mapping[str, Any]) -> Needs:
        needs = Needs()
        self._read(brain.function, params, needs, set())
        return needs

    def _read(self, function: Callable[..., Any], given: Mapping[str, Any], needs: Needs, seen: set[object]) -> None:
        seen.add(function)
        parameters = inspect.signature(function).parameters
        known = {name: it.default for name, it in parameters.items() if it.default is not it.empty} | dict(given)
        me, waiting = next(iter(parameters), ""), [_tree(inspect.unwrap(function).__code__)]
        while waiting:
            match node := waiting.pop():
                case ast.If(test, body, orelse) if (value := _value(test, known)) is not _UNKNOWN:
                    waiting += body if value else orelse
                    continue
                case ast.Attribute(_, "route"):
                    needs.reads_route = True
                case ast.Call(ast.Attribute(ast.Name(owner), verb)) if owner == me and verb in _SKILL_VERBS:
                    named = [it.value for it in node.keywords if it.arg == "skill"] + node.args[_SKILL_VERBS[verb] :]
                    needs.any_skill = True
                    if named and isinstance(skill := _value(named[0], known), str):
                        needs.skills.add(canonical(skill))
                case ast.Call(called, [ast.Name(first), *rest], keywords) if first == me:
                    if (other := _function(called, function.__globals__)) and other not in seen:
                        passed = dict(zip(list(inspect.signature(other).parameters)[1:], rest, strict=False))
                        passed |= {it.arg: it.value for it in keywords if it.arg}
                        self._read(other, {name: _value(it, known) for name, it in passed.items()}, needs, seen)
            waiting += _next_below(node)


@scratch
@lru_cache(maxsize=512)
def _tree(code: CodeType) -> ast.AST:
    try:
        return ast.parse(textwrap.dedent(inspect.getsource(code)))
    except (OSError, SyntaxError):  # it was not written as a plain function in a file
        return ast.Pass()


@scratch
@lru_cache(maxsize=2048)
def _next_below(node: ast.AST) -> tuple[ast.AST, ...]:
    """The nearest nodes that can show a need, as many monsters share a brain."""
    found: list[ast.AST] = []
    waiting = [*ast.iter_child_nodes(node)]
    while waiting:
        if isinstance(child := waiting.pop(), ast.If | ast.Attribute | ast.Call):
            found.append(child)
        else:
            waiting += ast.iter_child_nodes(child)
    return tuple(reversed(found))


def _value(node: ast.expr, known: Mapping[str, Any]) -> object:
    match node:
        case ast.Constant(value):
            return value
        case ast.Name(name):
            return known.get(name, _UNKNOWN)
        case ast.UnaryOp(ast.Not(), operand) if (inner := _value(operand, known)) is not _UNKNOWN:
            return not inner
        case ast.BoolOp(ast.And(), parts) if not all(_value(part, known) for part in parts):
            return False
    return _UNKNOWN


def _function(node: ast.expr, names: Mapping[str, Any]) -> Callable[..., Any] | None:
    match node:
        case ast.Name(name):
            found = names.get(name)
        case ast.Attribute(ast.Name(module), name) if isinstance(names.get(module), ModuleType):
            found = getattr(names[module], name, None)
        case _:
            return None
    return found.function if isinstance(found, Brain) else found if inspect.isfunction(found) else None
