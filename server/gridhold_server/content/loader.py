"""From a world folder, or a bare map, to a World."""

import hashlib
import linecache
import unicodedata
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path
from zoneinfo import ZoneInfo

from gridhold_server.content import pitfalls, strays
from gridhold_server.content.catalogue import Catalogue, title_of
from gridhold_server.content.cover import read_cover
from gridhold_server.content.declared import Declared
from gridhold_server.content.folder import (
    INHERITED_FOLDERS,
    OWN_FOLDERS,
    TEXT_FOLDER,
    Folder,
    is_legible,
    layers,
    versions,
)
from gridhold_server.content.instances import check_instances
from gridhold_server.content.kinds import Kinds
from gridhold_server.content.loose_ends import warn_of_loose_ends
from gridhold_server.content.manifest import MANIFEST, STARTER, Manifest, ZoneSpec, find_entry, read_manifest
from gridhold_server.content.maps import is_map, read_map
from gridhold_server.content.markers import markers_of
from gridhold_server.content.parameters import BrainParameters
from gridhold_server.content.plans import Planner, Sketch
from gridhold_server.content.problems import ContentError, Problem, Problems
from gridhold_server.content.rulebook import Rulebook
from gridhold_server.content.tables import toml_text
from gridhold_server.content.tiled.rules import TerrainRules
from gridhold_server.content.translations import read_languages
from gridhold_server.content.wording import warn_of_untranslatable
from gridhold_server.model.layout import Layout
from gridhold_server.model.rules import PLAYERS, Rules
from gridhold_server.model.specs import BrainedSpec, PlayerSpec, canonical
from gridhold_server.model.world import ActorKind, Spawn, World, ZonePlan
from gridhold_shared.errors import did_you_mean
from gridhold_shared.grid import FLOOR
from gridhold_shared.language import Text
from gridhold_shared.messages import KindInfo
from gridhold_shared.sheets import Sheet

MAX_LOADS = 5


def load_world(path: Path | None = None, problems: Problems | None = None) -> World:
    """Loads a folder, a map file or by default the starter world, and raises ContentError with every error in it.

    Warnings are added to `problems`.
    """
    return settled_loader(path, problems).world


def settled_loader(path: Path | None = None, problems: Problems | None = None) -> "WorldLoader":
    path, problems = path or STARTER, Problems() if problems is None else problems
    for _ in range(MAX_LOADS):
        # A file that is saved meanwhile would be in the world's hash but not in the world, so that takes another go.
        before = versions(path)
        loader = WorldLoader(path, problems)
        if versions(path) == before:
            return loader
    raise ContentError(
        Problem(str(path), "", "Its files keep changing while they are read. Does a script write to them?")
    )


class WorldLoader:
    def __init__(self, path: Path, problems: Problems, *, translated: bool = True) -> None:
        """Unless it is `translated`, its text/ is not read."""
        self._problems, self._translated = problems, translated
        linecache.checkcache()  # the lines of brains are read for their needs, and shown by gizmos
        try:
            self._load(path.parent if path.name.lower() == MANIFEST else path)
        except ContentError as error:
            problems.errors += error.problems
        except OSError as error:
            problems.error(str(error.filename or path), "", f"It cannot be read: {error.strerror}.")
        self._raise_errors()

    def with_zone(self, sketch: Sketch) -> World:
        """The world and one more zone, as a Scenario needs."""
        plan = self._plan(sketch)
        self._raise_errors()
        catalogue, zones = self._catalogue, {**self.world.zones, sketch.name: plan}
        own = self.world.edition()
        added = catalogue.publish(self.world.rules, {plan.name: catalogue.chart(plan, zones)}, own.language)
        return replace(
            self.world, zones=zones, looks=tuple(catalogue.looks), skill_infos=tuple(catalogue.skill_infos),
            editions={own.language.tag: added._replace(charts={**own.charts, **added.charts})},
        )  # fmt: skip

    def sprites(self) -> dict[str, tuple[Sheet, bytes]]:
        """The description and picture of each that is used, or is the world's own."""
        art, used = self._catalogue.art, self._catalogue.sprites
        own = [name for name, it in art.items() if it.folder == self._folders[-1] and name not in used]
        own = [name for name in own if not art.is_described(art[name].path)]
        sheets = self._catalogue.sheets([name for name in own if art.sprite(name, is_spare=True).picture])
        return {name: (sheets[name], art.sprite(name).picture) for name in sorted(sheets)}

    def check_player(self, spec: PlayerSpec, file: str) -> None:
        """Raises ContentError for each name in a `[player]` table that the world lacks."""
        self._rulebook.check_player(spec, file)
        for name in spec.skills:
            self._kinds.skill_files.knows(name, file, "player.skills")
        self._raise_errors()

    def with_fresh_code(self, world: World) -> World:
        """That world with its Python run again, so with no global left over. Far quicker than loading it again."""
        declared = Declared(self._folders, self._problems, with_scripts=self._has_scripts, look_for_slips=False)
        parameters = BrainParameters(self._problems)

        def renewed(kind: ActorKind) -> ActorKind:
            assert kind.brain and isinstance(kind.spec, BrainedSpec)
            brain = declared.brains.get(kind.brain.name, kind.brain)
            if brain is kind.brain:
                return kind
            # A value may be a list that the brain has changed, or a member of one of its own enums.
            params = parameters.of(brain, kind.spec, kind.name, "") if kind.params else None
            return replace(kind, brain=brain, params=params or {})

        def renewed_spawn(spawn: Spawn) -> Spawn:
            is_plain = spawn.kind is world.monsters[spawn.kind.name]
            return replace(spawn, kind=monsters[spawn.kind.name] if is_plain else renewed(spawn.kind))

        monsters = {name: renewed(kind) for name, kind in world.monsters.items()}
        zones = {
            name: replace(
                plan,
                spawns={key: renewed_spawn(spawn) for key, spawn in plan.spawns.items()},
                placements=tuple(
                    replace(it, kind=renewed(it.kind)) if it.kind and it.kind.brain else it for it in plan.placements
                ),
            )
            for name, plan in world.zones.items()
        }
        self._raise_errors()
        return replace(world, monsters=monsters, zones=zones, scripts=declared.scripts, formula=declared.formula)

    def _load(self, path: Path) -> None:
        problems, bare = self._problems, path.is_file()
        if bare and not is_legible(path.name):
            raise ContentError(Problem(path.name, "", strays.ILLEGIBLE))
        folders = self._folders = layers(None if bare else path)
        self._has_scripts = not bare
        manifest = (
            Manifest(id="bare-map", title=title_of(canonical(path.stem))[:60])
            if bare
            else read_manifest(path, problems)
        )
        catalogue = self._catalogue = Catalogue(folders, problems, manifest.cell_pixels)
        catalogue.screens = manifest.features.screens
        catalogue.former_names.add_renamed(manifest.renamed, MANIFEST)
        rulebook = self._rulebook = Rulebook(folders, manifest, catalogue, with_classes=not bare)
        _add_standard_looks(catalogue, manifest, rulebook.rules)
        declared = Declared(folders, problems, with_scripts=self._has_scripts)
        self._scripted = declared.scripted
        kinds = self._kinds = Kinds(
            folders if manifest.inherit else folders[-1:], catalogue, rulebook, declared.brains, declared.is_whole
        )
        player, classes = rulebook.heroes(kinds.skill_files)
        used: list[Path] = []
        if bare:
            sketches = _sketch_bare_map(path, problems, used)
        else:
            try:
                sketches = _sketch_zones(folders[-1], manifest, catalogue, used)
            finally:  # a misnamed file may be why there is no map
                strays.report_unread_files(folders[-1], used, problems)
        zones = self._plan_zones(sketches, bare=bare)
        start = manifest.start or next(iter(sketches))
        if not manifest.start and len(sketches) > 1:
            advice = f"Say at the top of the file in which zone new players begin, such as start = {toml_text(start)}."
            problems.error(MANIFEST, "start", advice)
        catalogue.check(start, sketches, "zone", MANIFEST, "start")
        known, files = _known_names(sketches, kinds, rulebook), _own_files(path, used)
        declared.check_names({**known, "sound": catalogue.sounds})
        if not (bare or problems.errors):
            catalogue.art.review(catalogue.sprites, {it.resolve() for it in used})
            strays.warn_of_unused_art(catalogue, kinds, known["npc"], used)
            strays.warn_of_missed_replacements(kinds, files, problems)
        charts = {} if problems.errors else {name: catalogue.chart(plan, zones) for name, plan in zones.items()}
        languages = read_languages(folders[-1] if self._translated and not bare else None, manifest.language, problems)
        editions = {tag: catalogue.publish(kinds.rules, charts, language) for tag, language in languages.items()}
        published = {data: data for data in catalogue.assets.values()}
        files = {name: published.get(data, data) for name, data in files.items()}  # art and sounds, held once
        self.world = World(
            manifest.id, manifest.title or title_of(manifest.id), start, zones, kinds.rules, player,
            kinds.monsters, kinds.skills, kinds.items, declared.scripts, tuple(catalogue.looks),
            tuple(catalogue.skill_infos), catalogue.sprites, catalogue.assets, files,
            _content_hash(folders[0], files, zones), editions, classes, declared.formula, ZoneInfo(manifest.timezone),
            renames=catalogue.former_names.renames,
            features=manifest.features, party=manifest.party, guild=manifest.guild,
            sounds=catalogue.sounds.keys(), cover=read_cover(folders, problems),
        )  # fmt: skip
        if not (bare or problems.errors):
            pitfalls.warn_of_heroes(self.world, manifest, rulebook.class_files.files, problems)
            pitfalls.warn_of_levels_out_of_reach(self.world, kinds.item_files.files, problems)
            check_instances(self.world, manifest, problems)
            warn_of_loose_ends(self.world, rulebook, problems)
            if folders[-1].files(TEXT_FOLDER, ".po"):
                warn_of_untranslatable(self.world, problems)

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
        return Planner(sketch, starts, self._scripted, self._kinds, self._catalogue).plan()

    def _raise_errors(self) -> None:
        errors, self._problems.errors = self._problems.errors, []
        if errors:
            raise ContentError(*errors)


def _add_standard_looks(catalogue: Catalogue, manifest: Manifest, rules: Rules) -> None:
    """In the order of the constants in model.world."""
    max_hp = int(rules.derive(rules.base_stats(manifest.player.base))["hp"])
    player = catalogue.sprite(manifest.player.sprite, MANIFEST, "player.sprite")
    gold, item, _ = (catalogue.sprite(name, "art", "") for name in ("gold", "item", "terrain"))
    catalogue.look(
        KindInfo(name="player", title=Text("Player"), category="player", sprite=player, max_hp=max_hp, side=PLAYERS)
    )
    catalogue.look(KindInfo(name="warning", title="", category="warning", sprite=""))
    catalogue.look(KindInfo(name="gold", title=Text("Gold"), category="item", sprite=gold))
    catalogue.look(KindInfo(name="?", title=Text("Unknown item"), category="item", sprite=item))


def _known_names(sketches: dict[str, Sketch | None], kinds: Kinds, rulebook: Rulebook) -> dict[str, Collection[str]]:
    known: dict[str, Collection[str]] = {
        "monster": kinds.monster_files.sources,
        "item": kinds.item_files.sources,
        "skill": kinds.skill_files.sources,
        "effect": rulebook.effect_files.sources,
        "class": rulebook.class_files.sources,
        "stat": rulebook.rules.stats,
        "zone": sketches,
    }
    if all(sketches.values()):  # or an object may be on the map that could not be read
        for cls in ("npc", "chest", "door", "region"):
            known[cls] = {name for sketch in sketches.values() if sketch for name in sketch.names_of(cls)}
        starts = {name for sketch in sketches.values() if sketch for name in sketch.start_names()}
        known["door or chest"] = {*known["door"], *known["chest"]}
        known["npc or chest"] = {*known["npc"], *known["chest"]}
        known["object"] = {*known["door or chest"], *known["npc"]}
        known["place"] = {*known["object"], *known["region"], *starts}
    return known


def _own_files(path: Path, used_by_maps: list[Path]) -> dict[str, bytes]:
    """Enough to load the same world again somewhere else."""
    if path.is_file():
        return {path.name: path.read_bytes()} | Folder(path.parent.resolve()).contents((), used_by_maps)
    root = path.resolve()
    others = [find_entry(root, MANIFEST) or root / MANIFEST, *dict.fromkeys(used_by_maps)]
    return Folder(root).contents((*INHERITED_FOLDERS, *OWN_FOLDERS), others)


def _sketch_bare_map(path: Path, problems: Problems, used: list[Path]) -> dict[str, Sketch | None]:
    layout, marks = read_map(path, None, TerrainRules(), problems, used)
    name, start = canonical(path.stem), {mark: cells for mark, cells in marks.items() if mark == "@"}
    return {name: Sketch(name, path.name, ZoneSpec(), layout, markers_of(name, ZoneSpec(), start, path.name, problems))}


def _sketch_zones(
    folder: Folder, manifest: Manifest, catalogue: Catalogue, used: list[Path]
) -> dict[str, Sketch | None]:
    """Every map in maps/ is a zone, unless its name begins with '_'. One that cannot be read is None."""
    problems = catalogue.problems
    paths = folder.by_name([path for path in folder.files("maps") if path.name[0] != "_" and is_map(path)], problems)
    if not paths:
        raise ContentError(Problem("maps", "", "A world needs a map in this folder, such as maps/arena.txt."))
    files = {name: folder.shown(path) for name, path in paths.items()}
    for name, spec in manifest.zones.items():
        catalogue.check(name, paths, "map in maps/ named", MANIFEST, f"zones.{name}")
        catalogue.former_names.claim("zone", name, spec.was, files, MANIFEST, f"zones.{name}.was")
    rules = TerrainRules(**{key: tuple(names) for key, names in manifest.terrain})
    sketches: dict[str, Sketch | None] = dict.fromkeys(paths)
    for name, path in paths.items():
        spec, file = manifest.zones.get(name, ZoneSpec()), folder.shown(path)
        try:
            layout, marks = read_map(path, folder.root, rules, problems, used)
            sketches[name] = Sketch(name, file, spec, layout, markers_of(name, spec, marks, file, problems))
        except ContentError as error:
            problems.errors += error.problems
    if all(sketches.values()):
        _warn_of_idle_terrain([sketch.layout for sketch in sketches.values() if sketch], manifest, problems)
    return sketches


def _warn_of_idle_terrain(layouts: list[Layout], manifest: Manifest, problems: Problems) -> None:
    for key, names in manifest.terrain:
        of_layers = key.endswith("layers")
        known = {name for it in layouts for name in (it.layer_names if of_layers else it.true_properties)}
        for name in names:
            if canonical(name) not in known:
                lack = "anything on a layer of that name" if of_layers else "anything with that property set to true"
                message = f"'{name}' marks nothing, as no map has {lack}.{did_you_mean(name, known)}"
                problems.warn(MANIFEST, f"terrain.{key}", message)


def _content_hash(starter: Folder, files: dict[str, bytes], zones: dict[str, ZonePlan]) -> str:
    """Equal for two checkouts of one world, even if one has Windows line ends or decomposed file names."""
    digest = hashlib.sha256((_installed_summary if starter.label else _inherited_summary)(starter) + _summary(files))
    for plan in zones.values():  # a map's tilesets may lie in another folder
        digest.update(plan.layout.grid.cells + (plan.layout.scenery or "").encode())
    return digest.hexdigest()


def _summary(files: dict[str, bytes]) -> bytes:
    return b"".join(
        unicodedata.normalize("NFC", name).encode() + hashlib.sha256(data.replace(b"\r\n", b"\n")).digest()
        for name, data in files.items()
    )


def _inherited_summary(starter: Folder) -> bytes:
    return _summary(starter.contents(INHERITED_FOLDERS))


_installed_summary = cache(_inherited_summary)  # the starter is edited only as a world of its own
