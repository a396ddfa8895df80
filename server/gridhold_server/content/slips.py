"""Reads a world's Python for slips that would otherwise show only when their line runs, or not at all."""

import ast
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gridhold_server.content.problems import Problems
from gridhold_server.content.syntax import nodes_in
from gridhold_server.model import declarations
from gridhold_server.sim.api.everywhere import Everywhere
from gridhold_server.sim.api.hero import Here, Hero
from gridhold_server.sim.api.hit import Hit
from gridhold_server.sim.api.monster import Monster
from gridhold_shared.errors import did_you_mean

Function = ast.FunctionDef | ast.AsyncFunctionDef

# By the decorator above a function, or the annotation of its first parameter.
_APIS: dict[str, type] = {"Hero": Hero, "Monster": Monster, "brain": Monster, "Hit": Hit, "damage": Hit} | {
    name: Hero for name, value in vars(declarations).items() if isinstance(value, declarations.ScriptDecorator)
}
_APIS |= {"Here": Here, "every": Here, "on_monster_death": Here}
_WITHIN: dict[tuple[type | None, str], type] = {
    (Hero, "here"): Here,
    (Hero, "world"): Everywhere,
    (Here, "world"): Everywhere,
}
# What the first argument of these methods names.
_NAMING = {
    "give": "item", "take": "item", "has": "item", "count": "item",
    "title_of": "item", "shop": "item", "learn": "skill", "knows": "skill",
    "use": "skill", "is_ready": "skill", "spawn": "monster", "summon": "monster", "travel": "zone",
    "forget": "skill", "dismiss": "monster", "apply": "effect", "cure": "effect", "set_class": "class",
    "monsters": "monster", "open": "door or chest", "close": "door or chest", "show": "npc or chest",
    "hide": "npc or chest", "object": "object", "play": "sound",
}  # fmt: skip


class Mention(NamedTuple):
    file: str
    line: int
    what: str  # such as item, skill or stat
    name: str


def look_for_slips(tree: ast.Module, file: str, problems: Problems) -> list[Mention]:
    """Gives the names that are left to check once the rest of the world is known."""
    _check_imports(tree, file, problems)
    mentions = [*_items_in_panels(tree, file)]
    declared: set[str] = set()
    for function in tree.body:
        if isinstance(function, Function) and (api := _api_of(function)):
            if function.name in declared:
                message = f"This hides the '{function.name}' above, which will never run. Rename one of them."
                problems.error(file, f"line {function.lineno}", message)
            declared.add(function.name)
            mentions += _check_calls(function, api, file, problems)
    return mentions


def _api_of(function: Function) -> type | None:
    if not function.args.args:
        return None
    decorators = (node.func if isinstance(node, ast.Call) else node for node in function.decorator_list)
    names = (node.id for node in (*decorators, function.args.args[0].annotation) if isinstance(node, ast.Name))
    return next((_APIS[name] for name in names if name in _APIS), None)


def _check_calls(function: Function, own_api: type, file: str, problems: Problems) -> Iterator[Mention]:
    own = function.args.args[0].arg
    apis: dict[str, type | None] = {own: own_api}

    def api_at(node: ast.expr) -> type | None:
        """Of `player`, of `player.here`, or of a name that only ever stands for such a thing."""
        if isinstance(node, ast.Attribute):
            return _WITHIN.get((api_at(node.value), node.attr))
        return apis.get(node.id) if isinstance(node, ast.Name) else None

    bindings = Counter(name for node in nodes_in(function) if (name := _name_bound_by(node)))
    for name, value, is_each in _definitions(function):
        if bindings[name] > 1:
            continue
        if not is_each:
            apis[name] = api_at(value)
        elif isinstance(value, ast.Attribute) and (api_at(value.value), value.attr) == (Here, "players"):
            apis[name] = Hero

    for node in nodes_in(function):
        match node:
            case ast.Attribute(owner, name) if (api := api_at(owner)) and not hasattr(api, name):
                hint = did_you_mean(name, (it for it in dir(api) if not it.startswith("_")))
                problems.warn(file, f"line {node.lineno}", f"{ast.unparse(owner)} has no '{name}'.{hint}")
            case ast.Expr(ast.Call(ast.Attribute(owner, name) as call)) | ast.If(
                ast.Call(ast.Attribute(owner, name) as call)
            ) if _waits(api_at(owner), name):
                problems.warn(file, f"line {node.lineno}", f"'await' is missing before {ast.unparse(call)}(...).")
            case ast.Await(ast.Call(ast.Attribute(owner, name) as call)) if (api := api_at(owner)) and hasattr(
                api, name
            ):
                if not _waits(api, name):
                    message = f"{ast.unparse(call)}(...) does not wait, so remove 'await'."
                    problems.warn(file, f"line {node.lineno}", message)
            case ast.Subscript(ast.Attribute(holder, "stats"), ast.Constant(str(stat))) if _is_of(holder, own):
                yield Mention(file, node.lineno, "stat", stat)
        match node:
            case ast.Call(ast.Attribute(owner, name), arguments, keywords) if api_at(owner) and name in _NAMING:
                named = [(_NAMING[name], it) for it in (arguments if name == "shop" else arguments[:1])]
                for what, argument in named + [("place", it.value) for it in keywords if it.arg == "at"]:
                    if isinstance(argument, ast.Constant) and isinstance(argument.value, str):
                        yield Mention(file, argument.lineno, what, argument.value)


def _name_bound_by(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store()) | ast.arg(name):
            return name
    return None


def _definitions(function: Function) -> Iterator[tuple[str, ast.expr, bool]]:
    """Each name that is given a value, the value, and whether it is given each member of that in turn."""
    for node in nodes_in(function):
        match node:
            case ast.Assign([ast.Name(name)], value):
                yield name, value, False
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
                pairs = zip(targets, values, strict=True)
                yield from ((target.id, value, False) for target, value in pairs if isinstance(target, ast.Name))
            case ast.For(ast.Name(name), value) | ast.comprehension(ast.Name(name), value):
                yield name, value, True


def _items_in_panels(tree: ast.Module, file: str) -> Iterator[Mention]:
    """Wherever they stand, as a panel is often built by a helper."""
    ours = {name for _, module, name in _imported_names(tree) if module == "gridhold_server"} & {"Items", "Tile"}
    for call in nodes_in(tree):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Name) and call.func.id in ours:
            for given in call.args:
                for it in given.keys if isinstance(given, ast.Dict) else getattr(given, "elts", [given]):
                    if isinstance(it, ast.Constant) and isinstance(it.value, str):
                        yield Mention(file, it.lineno, "item", it.value)


def _is_of(node: ast.expr, own: str) -> bool:
    """`me`, or `hit.victim`."""
    return _is_of(node.value, own) if isinstance(node, ast.Attribute) else isinstance(node, ast.Name) and node.id == own


def _waits(api: type | None, name: str) -> bool:
    return hasattr(getattr(api, name, None), "__wrapped__")


def _check_imports(tree: ast.Module, file: str, problems: Problems) -> None:
    for node in nodes_in(tree):
        match node:
            case ast.Attribute(
                ast.Name("datetime" | "date") | ast.Attribute(_, "datetime" | "date"), "now" | "today" | "utcnow"
            ):
                problems.warn(
                    file, f"line {node.lineno}", f"{ast.unparse(node)} makes tests and replays differ. Use player.now."
                )
    for line, module, name in _imported_names(tree):
        place = f"line {line}"
        if (module, name) == ("time", "sleep"):
            problems.error(file, place, "time.sleep would stop the whole server. Use the verb wait(seconds).")
        elif module == "asyncio":
            problems.warn(file, place, "asyncio cannot be used in a brain or script. Use the verb wait(seconds).")
        elif module in ("random", "time") and name != "Random":
            instead = "me.random or player.random" if module == "random" else "player.now, me.now or wait(seconds)"
            problems.warn(file, place, f"{module}.{name} makes tests and replays differ. Use {instead}.")


def _imported_names(tree: ast.Module) -> Iterator[tuple[int, str, str]]:
    nodes = nodes_in(tree)
    imports = (name for node in nodes if isinstance(node, ast.Import) for name in node.names)
    modules = {name.asname or name.name: name.name for name in imports}
    for node in nodes:
        match node:
            case ast.ImportFrom(str(module), names, 0):
                yield from ((node.lineno, module, name.name) for name in names)
            case ast.Attribute(ast.Name(alias), name) if alias in modules:
                yield node.lineno, modules[alias], name
