"""From a world folder, or a bare map, to a World."""

import hashlib
import linecache
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from gridhold_server import brains as built_in
from gridhold_server.content.catalogue import Catalogue, title_of
from gridhold_server.content.code import load_code
from gridhold_server.content.folder import CONTENT_FOLDERS, INHERITED_FOLDERS, Folder, layers
from gridhold_server.content.kinds import Kinds
from gridhold_server.content.manifest import MANIFEST, STARTER, Manifest, ZoneSpec, read_manifest
from gridhold_server.content.maps import is_map, read_map
from gridhold_server.content.markers import markers_of
from gridhold_server.content.plans import Planner, Sketch
from gridhold_server.content.problems import ContentError, Problem, Problems
from gridhold_server.content.tiled import TerrainRules
from gridhold_server.sim.declarations import Brain, Script
from gridhold_server.sim.world import World, ZonePlan
from gridhold_shared.errors import did_you_mean
from gridhold_shared.grid import FLOOR
from gridhold_shared.messages import KindInfo

Scripts = dict[tuple[str, str], tuple[Script, ...]]


def load_world(path: Path | None = None, problems: Problems | None = None) -> World:
    """Loads a folder, a map file or by default the starter world, and raises ContentError with every error in it.

    Warnings are added to `problems`.
    """
    return WorldLoader(path or STARTER, Problems() if problems is None else problems).world


class WorldLoader:
    def __init__(self, path: Path, problems: Problems) -> None:
        self._problems = problems
        try:
            self._load(path.parent if path.name.lower() == MANIFEST else path)
        except ContentError as error:
            problems.errors += error.problems
        except OSError as error:
            problems.error(str(error.filename or path), "", f"It cannot be read: {error.strerror}.")
        self._raise_errors()
        linecache.checkcache()  # gizmos show the lines of brains

    def with_zone(self, sketch: Sketch) -> World:
        """The world and one more zone, as a Scenario needs."""
        plan = self._plan(sketch)
        self._raise_errors()
        catalogue, zones = self._catalogue, {**self.world.zones, sketch.name: plan}
        return replace(self.world, zones=zones, looks=tuple(catalogue.looks), skill_infos=tuple(catalogue.skill_infos))

    def _load(self, path: Path) -> None:
        problems, bare = self._problems, path.is_file()
        folders = layers(None if bare else path)
        manifest = Manifest(id="bare-map", title=title_of(path.stem)[:60]) if bare else read_manifest(path, problems)
        catalogue = self._catalogue = Catalogue(folders, problems)
        _add_standard_looks(catalogue, manifest)
        known_errors = len(problems.errors)
        brains, self._scripts, script_files = _load_declarations(folders, problems, with_scripts=not bare)
        kinds = self._kinds = Kinds(folders, catalogue, brains, code_loaded=len(problems.errors) == known_errors)
        for name in manifest.player.skills:
            kinds.skill_files.knows(name, MANIFEST, "player.skills")
        sketches = _sketch_bare_map(path, problems) if bare else _sketch_zones(folders[-1], manifest, catalogue)
        zones = self._plan_zones(sketches, bare=bare)
        start = manifest.start or next(iter(sketches))
        if not manifest.start and len(sketches) > 1:
            problems.error(MANIFEST, "start", f"""Say in which zone new players begin, such as start = "{start}".""")
        catalogue.check(start, sketches, "zone", MANIFEST, "start")
        if all(sketches.values()):
            _check_subjects(script_files, zones, kinds, problems)
        files = {path.name: path.read_bytes()} if bare else folders[-1].contents(CONTENT_FOLDERS)
        assets = catalogue.assets | {name: data for plan in zones.values() for name, data in plan.layout.assets.items()}
        self.world = World(
            manifest.id, manifest.title or title_of(manifest.id), start, zones, manifest.player, kinds.monsters,
            kinds.skills, kinds.items, self._scripts, tuple(catalogue.looks), tuple(catalogue.skill_infos),
            catalogue.sprites, assets, files, _content_hash(files, zones),
        )  # fmt: skip

    def _plan_zones(self, sketches: dict[str, Sketch | None], *, bare: bool) -> dict[str, ZonePlan]:
        problems, known_errors = self._problems, len(self._problems.errors)
        self._starts = {name: sketch and sketch.start_names() for name, sketch in sketches.items()}
        zones = {name: self._plan(sketch) for name, sketch in sketches.items() if sketch}
        if bare and all(FLOOR in plan.layout.grid.cells for plan in zones.values()):
            # Its objects may name monsters and zones of a world that is not here.
            problems.warnings += problems.errors[known_errors:]
            del problems.errors[known_errors:]
        return zones

    def _plan(self, sketch: Sketch) -> ZonePlan:
        starts = self._starts | {sketch.name: sketch.start_names()}
        return Planner(sketch, starts, self._scripts, self._kinds, self._catalogue).plan()

    def _raise_errors(self) -> None:
        errors, self._problems.errors = self._problems.errors, []
        if errors:
            raise ContentError(*errors)


def _add_standard_looks(catalogue: Catalogue, manifest: Manifest) -> None:
    """In the order of the constants in sim.world."""
    player = catalogue.sprite(manifest.player.sprite, MANIFEST, "player.sprite")
    gold, item, _ = (catalogue.sprite(name, "art", "") for name in ("gold", "item", "terrain"))
    catalogue.look(KindInfo(name="player", title="Player", category="player", sprite=player, max_hp=manifest.player.hp))
    catalogue.look(KindInfo(name="warning", title="", category="warning", sprite=""))
    catalogue.look(KindInfo(name="gold", title="Gold", category="item", sprite=gold))
    catalogue.look(KindInfo(name="?", title="Unknown item", category="item", sprite=item))


def _load_declarations(
    folders: list[Folder], problems: Problems, *, with_scripts: bool
) -> tuple[dict[str, Brain], Scripts, list[tuple[str, Script]]]:
    brains: dict[str, Brain] = {name: getattr(built_in, name) for name in built_in.__all__}
    scripts: Scripts = {}
    script_files = []
    for folder in folders:
        own = with_scripts and folder is folders[-1]
        first_files: dict[tuple[str, str], str] = {}
        for file, declared in load_code(folder, ("brains", "scripts") if own else ("brains",), problems):
            if isinstance(declared, Brain):
                key, brains[declared.name] = ("brain", declared.name), declared
            else:
                key = declared.trigger, declared.subject
                scripts[key] = (*scripts.get(key, ()), declared)
                script_files.append((file, declared))
                _check_signature(declared, file, problems)
            if key in first_files and key[0] in ("brain", "npc", "chest", "door", "command"):
                problems.error(file, declared.name, f"{first_files[key]} already has the {key[0]} '{key[1]}'.")
            first_files.setdefault(key, file)
    return brains, scripts, script_files


def _check_signature(script: Script, file: str, problems: Problems) -> None:
    second = {"command": "text", "kill": "monster", "use": "item"}.get(script.trigger)
    if not 1 <= script.function.__code__.co_argcount <= (2 if second else 1):
        wanted = f"(player) or (player, {second})" if second else "(player)"
        problems.error(file, script.name, f"This script's parameters must be {wanted}.")


def _check_subjects(
    scripts: list[tuple[str, Script]], zones: dict[str, ZonePlan], kinds: Kinds, problems: Problems
) -> None:
    known: dict[str, set[str]] = {"npc": set(), "chest": set(), "door": set(), "region": set()}
    for plan in zones.values():
        known["region"].update(name for name, _ in plan.regions)
        for placement in plan.placements:
            known[placement.category].add(placement.name)
    known |= {
        "kill": {*kinds.monster_files.sources},
        "use": {*kinds.item_files.sources},
        "join": {*zones},
        "death": {*zones},
    }
    for file, script in scripts:
        names = known.get(script.trigger)
        if script.subject and names is not None and script.subject not in names:
            what = {"kill": "monster", "use": "item", "join": "zone", "death": "zone"}.get(script.trigger)
            # A script is often written a moment before its object is put on the map.
            report: Callable[[str, str, str], None] = problems.error if what else problems.warn
            hint = did_you_mean(script.subject, names)
            report(
                file, script.name, f"This never runs, as there is no {what or script.trigger} '{script.subject}'.{hint}"
            )


def _sketch_bare_map(path: Path, problems: Problems) -> dict[str, Sketch | None]:
    layout, marks = read_map(path, None, TerrainRules(), problems)
    name, start = path.stem.lower(), {mark: cells for mark, cells in marks.items() if mark == "@"}
    return {name: Sketch(name, path.name, ZoneSpec(), layout, markers_of(name, ZoneSpec(), start, path.name, problems))}


def _sketch_zones(folder: Folder, manifest: Manifest, catalogue: Catalogue) -> dict[str, Sketch | None]:
    """Every map in maps/ is a zone. One that cannot be read is None."""
    problems = catalogue.problems
    paths = folder.by_name([path for path in folder.files("maps") if is_map(path)], problems)
    if not paths:
        raise ContentError(Problem("maps", "", "A world needs a map in this folder, such as maps/arena.txt."))
    for name in manifest.zones:
        catalogue.check(name, paths, "map in maps/ named", MANIFEST, f"zones.{name}")
    rules = TerrainRules(**{key: tuple(names) for key, names in manifest.terrain})
    sketches: dict[str, Sketch | None] = dict.fromkeys(paths)
    for name, path in paths.items():
        spec, file = manifest.zones.get(name, ZoneSpec()), folder.shown(path)
        try:
            layout, marks = read_map(path, folder.root, rules, problems)
            sketches[name] = Sketch(name, file, spec, layout, markers_of(name, spec, marks, file, problems))
        except ContentError as error:
            problems.errors += error.problems
    return sketches


def _content_hash(files: dict[str, bytes], zones: dict[str, ZonePlan]) -> str:
    """Equal for two checkouts of one world, even if one has Windows line ends."""
    digest = hashlib.sha256()
    inherited = Folder(STARTER).contents(INHERITED_FOLDERS)
    for name, data in (*inherited.items(), *files.items()):
        digest.update(name.encode() + hashlib.sha256(data.replace(b"\r\n", b"\n")).digest())
    for plan in zones.values():  # a map's tilesets may lie in another folder
        digest.update(plan.layout.grid.cells + (plan.layout.scenery or "").encode())
    return digest.hexdigest()
