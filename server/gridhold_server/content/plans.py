"""What a map's objects mean in this world: starts, spawns, portals, NPCs and regions."""

import tomllib
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Any, Literal, NamedTuple, cast, get_args

from pydantic import ConfigDict, Field

from gridhold_server.content.catalogue import Catalogue, title_of
from gridhold_server.content.kinds import Kinds
from gridhold_server.content.manifest import MANIFEST, ZoneSpec
from gridhold_server.content.tables import Model, Table, key_hint, merge, validate
from gridhold_server.content.tiled.rules import WALL_PROPERTIES
from gridhold_server.model.layout import Area, Layout, Marker
from gridhold_server.model.specs import (
    AnyCase,
    BrainedSpec,
    Cells,
    MonsterSpec,
    Name,
    Seconds,
    Spec,
    Speed,
    Title,
    canonical,
)
from gridhold_server.model.world import ActorKind, Placement, Portal, Spawn, ZonePlan
from gridhold_shared.clock import to_ticks
from gridhold_shared.errors import did_you_mean
from gridhold_shared.grid import FLOOR, Cell, Grid
from gridhold_shared.language import Text
from gridhold_shared.messages import KindInfo

Facing = Literal["north", "east", "south", "west"]
MAX_MONSTERS_PER_ZONE = 200_000
MAX_DOOR_CELLS = 2_048
_USUAL_TITLES = {"chest": Text("Chest"), "door": Text("Door")}
_TEXT_PROPERTIES = ("monster", "facing", "route", "zone", "start", "sprite", "title", "brain", "side")


class SpawnSpec(Spec):
    model_config = ConfigDict(extra="allow")  # changes to the monster's numbers

    monster: Name
    count: Annotated[int, Field(ge=0, le=MAX_MONSTERS_PER_ZONE)] = 1
    respawn: Seconds = 20
    facing: Annotated[Facing, AnyCase] = "south"
    route: Name = ""


class PortalSpec(Spec):
    zone: Name
    start: Name = "start"


class FixtureSpec(Spec):
    sprite: Name = ""
    title: Title = ""
    data: dict[str, Any] = {}


class DoorSpec(FixtureSpec):
    locked: bool = False


class ChestSpec(DoorSpec):
    hidden: bool = False


class NpcSpec(FixtureSpec):
    hidden: bool = False
    route: Name = ""
    brain: Name = ""
    params: dict[str, Any] = {}
    speed: Speed = 2
    leash: Cells = 14


_FIXTURE_SPECS: dict[str, type[FixtureSpec]] = {"npc": NpcSpec, "chest": ChestSpec, "door": DoorSpec}


class Sketch(NamedTuple):
    """A zone whose map is read, but whose objects are not yet checked."""

    name: str
    file: str
    spec: ZoneSpec
    layout: Layout
    markers: list[Marker]  # those from world.toml; the map's own are in its layout

    def names_of(self, cls: str) -> set[str]:
        return {canonical(marker.name) for marker in (*self.layout.markers, *self.markers) if marker.cls == cls}

    def start_names(self) -> set[str]:
        return self.names_of("start") | {"start"}


class Planner:
    def __init__(
        self,
        sketch: Sketch,
        starts_by_zone: Mapping[str, Collection[str] | None],
        scripted: Collection[tuple[str, str]],
        kinds: Kinds,
        catalogue: Catalogue,
    ) -> None:
        self._sketch, self._starts_by_zone, self._scripted = sketch, starts_by_zone, scripted
        self._kinds, self._catalogue, self._problems = kinds, catalogue, catalogue.problems
        self._grid = sketch.layout.grid
        self._starts: dict[str, Area] = {}
        self._routes: dict[str, tuple[Cell, ...]] = {}
        self._unwalked: dict[str, tuple[str, Marker]] = {}
        self._spawns: dict[str, Spawn] = {}
        self._alike: Counter[str] = Counter()
        self._portals: list[Portal] = []
        self._placements: dict[Cell, Placement] = {}
        self._doors: list[tuple[Placement, Marker, str]] = []
        self._regions: list[tuple[str, Area]] = []

    def plan(self) -> ZonePlan:
        sketch = self._sketch
        markers = [(sketch.file, replace(it, properties=_typed(it.properties))) for it in sketch.layout.markers]
        markers += [(MANIFEST, it) for it in sketch.markers]
        for file, marker in sorted(markers, key=lambda entry: entry[1].cls != "route"):
            area = _clipped(marker.area, self._grid)
            if marker.cls in ("start", "route", "region"):
                self._warn_of_extras(marker.properties, (), marker, file)
            if marker.cls == "route":
                self._route(marker, file)
            elif area is None or all(self._grid.is_blocked(*cell) for cell in area.cells()):
                self._ignore(marker, file, "it has no floor under it")
            else:
                if area != marker.area and file == MANIFEST:
                    self._problems.warn(file, marker.label, "The part of it that is outside the map is left out.")
                self._add(replace(marker, area=area, name=canonical(marker.name)), file)
        for door in self._doors:  # last, so that a wide door displaces nothing
            self._widen(*door)
        for file, marker in self._unwalked.values():
            self._problems.warn(file, marker.label, "No spawn has this route's name as its 'route'.")
        if sum(spawn.count for spawn in self._spawns.values()) > MAX_MONSTERS_PER_ZONE:
            self._problems.error(sketch.file, "", f"A zone has at most {MAX_MONSTERS_PER_ZONE:,} monsters.")
        start = self._starts.get("start") or next(iter(self._starts.values()), None) or self._open_ground()
        spec, title = sketch.spec, sketch.spec.title or title_of(sketch.name)
        pvp = spec.pvp and not spec.safe  # or players could neither hurt nor pass each other
        return ZonePlan(
            sketch.name, title, sketch.layout, spec.safe, pvp, self._starts | {"start": start}, self._spawns,
            tuple(self._portals), tuple(self._placements.values()), tuple(self._regions),
            instance=spec.instance, closes_after=spec.closes_after,
            music=self._catalogue.sound(spec.music, MANIFEST, f"zones.{sketch.name}.music"),
        )  # fmt: skip

    def _add(self, marker: Marker, file: str) -> None:
        match marker.cls:
            case "start":
                if self._starts.setdefault(name := marker.name or "start", marker.area) != marker.area:
                    self._problems.warn(file, marker.label, f"Only the first start named '{name}' is used.")
            case "spawn":
                self._spawn(marker, file)
            case "portal":
                self._portal(marker, file)
            case "region":
                self._regions.append((marker.name, marker.area))
                if ("region", marker.name) not in self._scripted:
                    hint = did_you_mean(marker.name, (name for trigger, name in self._scripted if trigger == "region"))
                    message = f"The region '{marker.name}' has no script, so it does nothing.{hint}"
                    self._problems.warn(file, marker.label, message)
            case _:
                self._fixture(marker, file)

    def _route(self, marker: Marker, file: str) -> None:
        if not marker.points:
            self._ignore(marker, file, "it has no points; in Tiled, draw it as a polygon or a polyline")
        if blocked := next((point for point in marker.points if self._grid.is_blocked(*point)), None):
            self._problems.warn(file, marker.label, f"The route's point {blocked} is not floor, so it is skipped.")
        points = tuple(point for point in marker.points if not self._grid.is_blocked(*point))
        is_loop = len(points) > 2 and points[0] == points[-1]
        if (name := canonical(marker.name)) in self._routes:
            self._problems.warn(file, marker.label, f"Only the last route named '{name}' is used.")
        if marker.points:
            self._unwalked[name] = file, marker
        self._routes[name] = points[:-1] if is_loop else points + points[-2:0:-1]

    def _spawn(self, marker: Marker, file: str) -> None:
        table = _nested(marker.properties)
        if marker.name in self._kinds.monster_files.sources:
            table.setdefault("monster", marker.name)
        spec = self._properties(SpawnSpec, table, marker, file, needs="monster")
        if spec is None or not self._kinds.monster_files.knows(spec.monster, file, f"{marker.label}.monster"):
            return
        changes = dict(spec.model_extra or {})
        for key in [key for key in changes if key not in MonsterSpec.model_fields]:
            hint = key_hint(key, [*SpawnSpec.model_fields, *MonsterSpec.model_fields])
            report = self._problems.error if file == MANIFEST else self._problems.warn  # it may be another game's
            report(file, f"{marker.label}.{key}", f"A spawn has no such property.{hint}")
            del changes[key]
        kind = self._kinds.variant(spec.monster, changes, file, marker.label)
        route = self._route_for(spec.route, kind, marker, file)
        if kind:
            likeness = f"{kind.name} {marker.area.x},{marker.area.y} {marker.area.width}x{marker.area.height}"
            self._alike[likeness] += 1
            key, facing = f"{likeness} #{self._alike[likeness]}", 2 * get_args(Facing).index(spec.facing)
            self._spawns[key] = Spawn(key, kind, marker.area, spec.count, to_ticks(spec.respawn), facing, route)

    def _portal(self, marker: Marker, file: str) -> None:
        spec = self._properties(PortalSpec, dict(marker.properties), marker, file, needs="zone")
        check = self._catalogue.check
        if spec and check(spec.zone, self._starts_by_zone, "zone", file, f"{marker.label}.zone"):
            starts = self._starts_by_zone[spec.zone]  # None if that map is broken
            if starts and check(spec.start, starts, f"start in {spec.zone} named", file, f"{marker.label}.start"):
                if any(other.area == marker.area for other in self._portals):
                    self._problems.warn(file, marker.label, "It hides another portal in the same place.")
                self._portals.append(Portal(marker.area, spec.zone, spec.start))

    def _fixture(self, marker: Marker, file: str) -> None:
        cell = next(cell for cell in (marker.area.centre, *marker.area.cells()) if not self._grid.is_blocked(*cell))
        if marker.cls == "npc" and ("npc", marker.name) not in self._scripted and "sprite" not in marker.properties:
            hint = did_you_mean(marker.name, (name for trigger, name in self._scripted if trigger == "npc"))
            self._problems.warn(
                file, marker.label, f"The npc '{marker.name}' has no script or sprite, so it is left out.{hint}"
            )
        elif cell in self._placements:
            self._ignore(marker, file, f"'{self._placements[cell].name}' stands on the same cell")
        elif spec := self._properties(_FIXTURE_SPECS[marker.cls], _nested(marker.properties), marker, file):
            usual = {"npc": marker.name if marker.name in self._catalogue.art else "guard"}.get(marker.cls, marker.cls)
            sprite = self._catalogue.sprite(spec.sprite or usual, file, f"{marker.label}.sprite")
            title = spec.title or _USUAL_TITLES.get(marker.cls) or title_of(marker.name)
            category = cast(Literal["npc", "chest", "door"], marker.cls)
            kind, route = self._npc(marker, spec, file) if isinstance(spec, NpcSpec) else (None, ())
            walks = bool(kind and kind.brain)
            look = self._catalogue.look(
                KindInfo(
                    name=marker.name,
                    title=title,
                    category=category,
                    sprite=sprite,
                    side=kind.side if kind else "",
                    walks=walks,
                )
            )
            kind = kind and replace(kind, look=look)
            hidden, locked = (
                isinstance(spec, NpcSpec | ChestSpec) and spec.hidden,
                isinstance(spec, DoorSpec) and spec.locked,
            )
            placement = Placement(
                category, marker.name, title, cell, look, marker.area, kind, route, hidden, locked, spec.data
            )
            self._placements[cell] = placement
            if marker.cls == "door":
                self._doors.append((placement, marker, file))

    def _npc(self, marker: Marker, spec: NpcSpec, file: str) -> tuple[ActorKind | None, tuple[Cell, ...]]:
        brain = spec.brain or ("patroller" if spec.route else "")
        for key in () if brain else sorted(spec.model_fields_set & {"params", "speed", "leash"}):
            self._problems.warn(file, f"{marker.label}.{key}", "This does nothing without a 'route' or a 'brain'.")
        brained = BrainedSpec(brain=brain, params=spec.params, speed=spec.speed, leash=spec.leash, data=spec.data)
        kind = self._kinds.npc(marker.name, brained, file, f"{marker.label}.")
        return kind, self._route_for(spec.route, kind, marker, file)

    def _route_for(self, name: str, kind: ActorKind | None, marker: Marker, file: str) -> tuple[Cell, ...]:
        if name:
            self._catalogue.check(name, self._routes, "route on this map named", file, f"{marker.label}.route")
            self._unwalked.pop(name, None)
            if kind and kind.brain and not self._kinds.reads_route(kind):
                message = f"The brain '{kind.brain.name}' does not follow a route, as 'patroller' does."
                self._problems.warn(file, f"{marker.label}.route", message)
        return self._routes.get(name, ())

    def _widen(self, door: Placement, marker: Marker, file: str) -> None:
        """Puts a leaf on each floor cell of a door."""
        if door.area.width * door.area.height > MAX_DOOR_CELLS:
            self._problems.error(file, marker.label, f"A door covers at most {MAX_DOOR_CELLS:,} cells.")
            return
        for cell in door.area.cells():
            if cell != door.cell and not self._grid.is_blocked(*cell):
                leaf = replace(door, cell=cell)
                if (other := self._placements.setdefault(cell, leaf)) is not leaf:
                    message = f"This door leaves out {list(cell)}, as the {other.category} '{other.name}' stands there."
                    self._problems.warn(file, marker.label, message)

    def _properties(self, model: type[Model], table: Table, marker: Marker, file: str, needs: str = "") -> Model | None:
        """A map may have been made for another game, whose objects have properties of their own."""
        if file != MANIFEST:
            if needs and needs not in table:
                found = next((f" (it has '{key}')" for key in table if did_you_mean(key, [needs])), "")
                names = self._kinds.monster_files.sources if needs == "monster" else ()
                self._ignore(marker, file, f"it has no '{needs}' property{found}", did_you_mean(marker.name, names))
                return None
            if model is not SpawnSpec:
                self._warn_of_extras(table, model.model_fields, marker, file)
                table = {key: value for key, value in table.items() if key in model.model_fields}
        return validate(model, table, self._problems, file, marker.label)

    def _warn_of_extras(self, keys: Collection[str], known: Collection[str], marker: Marker, file: str) -> None:
        for key in keys:
            if key not in known and key not in WALL_PROPERTIES:  # those come with a tile that stands in for it
                self._problems.warn(file, marker.label, f"The property '{key}' is ignored.{key_hint(key, known)}")

    def _ignore(self, marker: Marker, file: str, why: str, hint: str = "") -> None:
        if file == MANIFEST:
            self._problems.error(file, marker.label, f"This {marker.cls} cannot be used, as {why}.")
        else:
            self._problems.warn(file, marker.label, f"This {marker.cls} is ignored, as {why}.{hint}")

    def _open_ground(self) -> Area:
        """For a map with no start: the middle of its largest stretch of floor."""
        grid, unseen = self._grid, bytearray(self._grid.cells)
        largest: list[int] = []
        while (first := unseen.find(FLOOR)) >= 0 and unseen.count(FLOOR) > len(largest):
            stretch, unseen[first] = [first], 1
            for spot in stretch:
                for near in (spot - 1, spot + 1, spot - grid.stride, spot + grid.stride):
                    if not unseen[near]:
                        unseen[near] = 1
                        stretch.append(near)
            largest = max(largest, stretch, key=len)
        if not largest:
            self._problems.error(self._sketch.file, "", "The map has no floor to stand on.")
            return Area(0, 0)
        cells = map(grid.cell, largest)
        return Area(*min(cells, key=lambda cell: abs(2 * cell[0] - grid.width) + abs(2 * cell[1] - grid.height)))


def _clipped(area: Area, grid: Grid) -> Area | None:
    left, top = max(0, area.x), max(0, area.y)
    right, bottom = min(grid.width, area.x + area.width), min(grid.height, area.y + area.height)
    return Area(left, top, right - left, bottom - top) if left < right and top < bottom else None


def _typed(properties: Mapping[str, Any]) -> Table:
    """A property in Tiled is text until its type is changed, so text is tried as TOML."""
    table = {key: value for key, value in properties.items() if value != ""}
    for key, value in table.items():
        if isinstance(value, str) and key.rpartition(".")[2] not in _TEXT_PROPERTIES:
            with suppress(ValueError, RecursionError):
                table[key] = tomllib.loads(f"value = {value}")["value"]
    return table


def _nested(properties: Mapping[str, Any]) -> Table:
    """In Tiled, `params.search_radius` stands for a key in a table."""
    table: Table = {}
    for key, value in properties.items():
        for part in reversed(key.split(".")):
            value = {part: value}
        table = merge(table, value)
    return table
