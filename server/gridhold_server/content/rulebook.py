"""A world's stats, slots, effects, sides and classes, and the check of every name that refers to one."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Literal, TypeVar

from gridhold_server.content.catalogue import Catalogue, title_of
from gridhold_server.content.definitions import Definitions
from gridhold_server.content.descriptions import describe_effect
from gridhold_server.content.folder import INHERITED, Folder
from gridhold_server.content.manifest import MANIFEST, Manifest
from gridhold_server.content.pitfalls import beyond_limits
from gridhold_server.model.rules import BUILT_IN_ENEMIES, BUILT_IN_STATS, BYSTANDERS, MAX_STAT, PLAYERS, Rules, Stat
from gridhold_server.model.specs import (
    ActorSpec,
    ClassSpec,
    EffectSpec,
    HeroSpec,
    PlayerSpec,
    SideSpec,
    SkillSpec,
    StatSpec,
)
from gridhold_server.model.world import HeroClass, actor_kind
from gridhold_shared.errors import did_you_mean
from gridhold_shared.messages import KindInfo

MAX_LISTED_NAMES = 60
Heroic = TypeVar("Heroic", bound=HeroSpec)


class Rulebook:
    def __init__(self, folders: list[Folder], manifest: Manifest, catalogue: Catalogue, *, with_classes: bool) -> None:
        self._catalogue, self._problems, self._player = catalogue, catalogue.problems, manifest.player
        self.tags: dict[str, tuple[str, str]] = {}  # each with the first file and key that has it
        self.effect_files = Definitions(EffectSpec, "effect", folders, catalogue)
        shared = manifest.player.model_dump(exclude_unset=True, exclude={"classes", "bank_size"})
        self.class_files = Definitions(ClassSpec, "class", folders[-1:] * with_classes, catalogue, shared)
        heroes: list[HeroSpec] = [manifest.player, *(spec for _, _, spec in self.class_files)]
        self.rules = Rules(
            stats=self._stats(manifest.stats),
            slots=tuple(dict.fromkeys(slot for spec in heroes for slot in spec.slots)),
            effects={name: self._effect(name, spec, file) for name, file, spec in self.effect_files},
            enemies=self._enemies(manifest.sides),
        )
        described = {
            name: it.changed({"description": describe_effect(it, self.rules)})
            for name, it in self.rules.effects.items()
        }
        self.rules = replace(self.rules, effects=described)
        for _, file, spec in self.effect_files:
            self.check("stat", spec.stats, file, "stats")
            self.check("stat", spec.times, file, "times")
            self.note_tags(spec.tags, file, "tags")
        self.check_player(manifest.player, MANIFEST)
        self._problems.drop_inherited(self.effect_files.parents)

    def check(
        self, what: Literal["stat", "slot", "effect", "class", "side"], names: Iterable[str], file: str, key: str
    ) -> None:
        known: Collection[str] = {
            "stat": self.rules.stats,
            "slot": self.rules.slots,
            "effect": self.effect_files.sources,
            "class": self.class_files.sources,
            "side": self.rules.enemies,
        }[what]
        for name in names:
            if name not in known:
                self._problems.error(file, key, _unknown(what, name, known))

    def check_player(self, spec: PlayerSpec, file: str) -> None:
        self.check("class", spec.classes, file, "player.classes")
        self.check_actor(spec, file, "player.")

    def check_actor(self, spec: ActorSpec, file: str, prefix: str) -> None:
        self.check("stat", spec.stats, file, f"{prefix}stats")
        self.check("effect", spec.immune, file, f"{prefix}immune")
        if isinstance(spec, HeroSpec):
            self.check("stat", spec.per_level, file, f"{prefix}per_level")
        for name, value in spec.base.items():
            is_written = name in spec.stats or name in spec.model_fields_set
            is_shared = isinstance(spec, ClassSpec) and self._player.base.get(name) == value
            if is_shared or file.startswith(INHERITED) or name not in self.rules.stats:
                continue
            if is_written and (mistake := beyond_limits(value, name, self.rules.stats[name])):
                self._problems.warn(file, prefix + (f"stats.{name}" if name in spec.stats else name), mistake)

    def note_tags(self, tags: Iterable[str], file: str, key: str) -> None:
        for tag in tags:
            self.tags.setdefault(tag, (file, key))

    def heroes(self, skills: Definitions[SkillSpec]) -> tuple[PlayerSpec, dict[str, HeroClass]]:
        """`[player]`, and the classes."""
        built = {}
        for name, file, written in self.class_files:
            self.check_actor(written, file, "")
            spec = _with_skills(written, skills, file, "skills")
            if (
                spec.sprite != self._player.sprite
                and spec.looks == self._player.looks
                and spec.sprite not in spec.looks
            ):
                spec = spec.model_copy(update={"looks": []})  # those of [player] would hide its own sprite
            for each in spec.looks if spec.looks != self._player.looks else ():
                self._catalogue.outfit(each, file, "looks")
            title, sprite = spec.title or title_of(name), self._catalogue.sprite(spec.sprite, file, "sprite")
            kind = actor_kind(name, 0, PLAYERS, spec, self.rules)
            look = self._catalogue.look(
                KindInfo(
                    name=name, title=title, category="player", sprite=sprite, max_hp=int(kind.stats["hp"]), side=PLAYERS
                )
            )
            built[name] = HeroClass(name, title, spec.description, spec, replace(kind, look=look))
        self._problems.drop_inherited(self.class_files.parents)
        for each in self._player.looks:
            self._catalogue.outfit(each, MANIFEST, "player.looks")
        return _with_skills(self._player, skills, MANIFEST, "player.skills"), built

    def _stats(self, written: Mapping[str, StatSpec]) -> dict[str, Stat]:
        known = BUILT_IN_STATS.copy()
        for name, spec in written.items():
            usual = BUILT_IN_STATS.get(name, Stat(title_of(name), spec.default, -MAX_STAT, whole=False))
            if name in BUILT_IN_STATS and "default" in spec.model_fields_set:
                cure = f"Set it under [player], and in each monster's file, as {name} = {spec.default:g}."
                self._problems.error(
                    MANIFEST, f"stats.{name}", f"A built-in stat has no default of the world's. {cure}"
                )
            least, most = usual.least if spec.min is None else spec.min, usual.most if spec.max is None else spec.max
            lowest = usual.least if name in ("hp", "mana", "speed") else -MAX_STAT
            if not lowest <= least <= most <= usual.most:
                message = f"Its 'min' and 'max' must lie from {lowest:g} to {usual.most:g}, in that order."
                self._problems.error(MANIFEST, f"stats.{name}", message)
            known[name] = usual._replace(
                title=spec.title or usual.title, least=least, most=most, percent=spec.percent, hidden=spec.hidden
            )
            has_own_default = name not in BUILT_IN_STATS and "default" in spec.model_fields_set
            if has_own_default and (mistake := beyond_limits(spec.default, name, known[name])):
                self._problems.error(MANIFEST, f"stats.{name}.default", mistake)
        return known

    def _effect(self, name: str, spec: EffectSpec, file: str) -> EffectSpec:
        icon = self._catalogue.sprite(spec.icon, file, "icon") if spec.icon else ""
        return spec.changed({"title": spec.title or title_of(name), "icon": icon})

    def _enemies(self, sides: Mapping[str, SideSpec]) -> dict[str, tuple[str, ...]]:
        enemies = {side: set(BUILT_IN_ENEMIES.get(side, ())) for side in (*BUILT_IN_ENEMIES, *sides)}
        for side, spec in sides.items():
            for enemy in spec.enemies:
                if enemy not in enemies:
                    mistake = _unknown("side", enemy, enemies)
                elif enemy == side:
                    mistake = "A side cannot be its own enemy. Players fight each other in a zone with pvp = true."
                elif BYSTANDERS in (side, enemy):
                    mistake = f"The side '{BYSTANDERS}', which NPCs are on, has no enemies."
                else:
                    enemies[side].add(enemy)
                    enemies[enemy].add(side)
                    continue
                self._problems.error(MANIFEST, f"sides.{side}.enemies", mistake)
        return {side: tuple(sorted(found)) for side, found in enemies.items()}


def _with_skills(spec: Heroic, skills: Definitions[SkillSpec], file: str, key: str) -> Heroic:
    """The default skills are the starter's, which a world may have done without."""
    if "skills" not in spec.model_fields_set:
        names = dict.fromkeys(map(skills.present_name, spec.skills))
        return spec.model_copy(update={"skills": [name for name in names if name in skills.sources]})
    for name in spec.skills:
        skills.knows(name, file, key)
    return spec


_HOMES = {
    "stat": "under [stats] in world.toml",
    "slot": "in 'slots' under [player], or in a class",
    "effect": "in a file in effects/",
    "class": "in a file in classes/",
    "side": "under [sides] in world.toml",
}


def _unknown(what: str, name: str, known: Collection[str]) -> str:
    listed = ", ".join(sorted(known)[:MAX_LISTED_NAMES]) + (", ..." if len(known) > MAX_LISTED_NAMES else "")
    valid = f"There are: {listed}." if known else "There are none."
    return f"There is no {what} '{name}'.{did_you_mean(name, known)} {valid} A new one is declared {_HOMES[what]}."
