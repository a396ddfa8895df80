"""gridhold admin show"""

import json
import sys
from collections.abc import Iterator, Mapping
from contextlib import redirect_stdout
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gridhold_cli.options import AsJson
from gridhold_cli.saved_game import Db, World, no_such_account, read_saved_game
from gridhold_shared.text import printable

if TYPE_CHECKING:
    from gridhold_server.model.ledger import Contents, Variable
    from gridhold_server.model.world import World as LoadedWorld
    from gridhold_server.store.portrait import Portrait

Facts = dict[str, Any]


def show(
    name: Annotated[str, typer.Argument(help="The account's name, in any letter case.")],
    world: World = None,
    db: Db = None,
    as_json: AsJson = False,
) -> None:
    """Show a character as last saved: class, level, position, belongings, skills, pets, goals, variables and trades."""
    from gridhold_server.store import tables
    from gridhold_server.store.portrait import portrait_of

    with read_saved_game(world, db) as database:
        portrait = portrait_of(database, name)
        if portrait is None:
            raise no_such_account(name, database.description)
        with database.read() as connection:
            world_id = connection.execute(tables.world.select().with_only_columns(tables.world.c.id)).scalar_one()
    facts = _facts(portrait, _load(world, world_id))
    typer.echo(json.dumps(facts) if as_json else "\n".join(_lines(facts)))


def _load(path: Path | None, world_id: str) -> "LoadedWorld | None":
    """The level and a class's skills are not saved, but follow from the world's files."""
    from gridhold_server.content.loader import load_world
    from gridhold_server.content.problems import ContentError

    try:
        with redirect_stdout(sys.stderr):  # the world's own Python may print
            world = load_world(path)
    except ContentError:
        why = "Mend what `gridhold check` reports"
    else:
        if world.id == world_id:
            return world
        why = "Name the world's folder"
    typer.echo(f"{why} to see the level, and the skills that were not learned.", err=True)
    return None


def _facts(portrait: "Portrait", world: "LoadedWorld | None") -> Facts:
    from gridhold_server.model.ledger import CLASS, GOAL_PREFIX, PET_PREFIX, SKILL_PREFIX, bag_of, trades_of
    from gridhold_server.sim.rules.belongings import FORGOTTEN

    holders, where = dict(portrait.holders), portrait.whereabouts
    bag = holders.pop(bag_of(portrait.id))
    records = holders.pop(trades_of(portrait.id), None)
    trades = [json.loads(str(it)) for it in records.variables.values()] if records else []
    class_name, learned = bag.variables.get(CLASS), _under(SKILL_PREFIX, bag.variables)
    spec = None
    if world:
        hero_class = world.classes.get(world.renames.get("class", {}).get(str(class_name), str(class_name)))
        spec = hero_class.spec if hero_class else world.player
    skills = dict.fromkeys([*(spec.skills if spec else ()), *sorted(learned, key=lambda it: int(learned[it]))])
    own = _holdings(bag)
    return {
        "name": portrait.name,
        "class": class_name,
        "level": spec and spec.level_at(portrait.xp),
        "xp": portrait.xp,
        "position": where and {"zone": where.zone, "x": where.x, "y": where.y},
        "hp": where and where.hp,
        "mana": where and where.mana,
        "effects": [effect.name for effect in where.condition.effects] if where else [],
        "gold": bag.gold,
        "bag": own["items"],
        "holders": {"/".join(filter(None, (it.kind, it.zone))): _holdings(held) for it, held in holders.items()},
        "skills": [skill for skill in skills if learned.get(skill) != FORGOTTEN],
        "pets": _under(PET_PREFIX, bag.variables),
        "goals": _under(GOAL_PREFIX, bag.variables),
        "variables": own["variables"],
        "trades": sorted(trades, key=lambda it: -it["number"]),
    }


def _holdings(held: "Contents") -> Facts:
    from gridhold_server.model.ledger import BAR, CLASS, GOAL_PREFIX, PET_PREFIX, SKILL_PREFIX, TRADES

    shown_elsewhere = BAR, CLASS, GOAL_PREFIX, PET_PREFIX, SKILL_PREFIX, TRADES
    return {
        "gold": held.gold,
        "items": [{"kind": it.kind, "count": it.count, "worn": bool(it.slot), "uid": it.uid} for it in held.items],
        "variables": {name: value for name, value in held.variables.items() if not name.startswith(shown_elsewhere)},
    }


def _under(prefix: str, variables: Mapping[str, "Variable"]) -> dict[str, "Variable"]:
    return {name.removeprefix(prefix): value for name, value in variables.items() if name.startswith(prefix)}


def _lines(facts: Facts) -> Iterator[str]:
    position = "{zone} ({x}, {y})".format(**facts["position"]) if facts["position"] else None
    rows: list[tuple[str, list[Any]]] = [(key, [facts[key]]) for key in ("name", "class", "level", "xp")]
    rows += [("position", [position]), *((key, [facts[key]]) for key in ("hp", "mana", "gold"))]
    rows.append(("bag", _item_lines(facts["bag"])))
    for kind, held in facts["holders"].items():
        rows.append((kind, [f"{held['gold']} gold", *_item_lines(held["items"]), *_settings(held["variables"])]))
    rows += [(key, [", ".join(facts[key]) or None]) for key in ("skills", "effects")]
    rows.append(("pets", [f"{count} {kind}" for kind, count in facts["pets"].items()]))
    rows += [(key, _settings(facts[key])) for key in ("goals", "variables")]
    if facts["trades"]:
        rows.append(("trades", [*map(_trade_line, facts["trades"])]))
    for label, values in rows:
        for number, value in enumerate(values or [None]):
            yield f"{'' if number else printable(label):10} {'-' if value is None else printable(str(value))}"


def _trade_line(trade: Facts) -> str:
    def listing(side: Facts) -> str:
        counts = [*side["items"].items(), ("gold", side["gold"])]
        return ", ".join(f"{count} {kind}" for kind, count in counts if count) or "nothing"

    when = datetime.fromtimestamp(trade["at"], UTC).strftime("%Y-%m-%d %H:%M UTC")
    return f"{when}, {trade['zone']}, with {trade['with']}: gave {listing(trade['gave'])}; got {listing(trade['got'])}"


def _item_lines(items: list[Facts]) -> list[str]:
    counts: dict[str, int] = {}
    for item in items:
        label = item["kind"] + " (worn)" * item["worn"]
        counts[label] = counts.get(label, 0) + item["count"]
    return [f"{count} {label}" for label, count in counts.items()]


def _settings(variables: Mapping[str, "Variable"]) -> list[str]:
    return [f"{name} = {json.dumps(value, ensure_ascii=False)}" for name, value in variables.items()]
