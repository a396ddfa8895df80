"""world.toml."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field

from gridhold_server.content.problems import ContentError, Problem, Problems
from gridhold_server.content.renames import MAX_RENAMED, Was
from gridhold_server.content.tables import read_table, validate, without_faulty_keys
from gridhold_server.model.specs import (
    AnyCase,
    Features,
    GuildSpec,
    Name,
    PartySpec,
    PlayerSpec,
    SideSpec,
    Spec,
    StatsTable,
    Title,
)
from gridhold_server.model.world import CLOSES_AFTER_SECONDS, Instance
from gridhold_shared.errors import did_you_mean
from gridhold_shared.translation import ENGLISH, tidy_tag

STARTER = Path(__file__).parent.parent / "starter"
MANIFEST = "world.toml"
_MISNAMED = re.compile(r"world(\.txt|\.rtf|.*\.to?ml.*)", re.IGNORECASE)

CellPixels = Annotated[int, Field(ge=8, le=512)]


class TerrainSpec(Spec):
    wall_layers: list[str] = []
    wall_properties: list[str] = []
    low_layers: list[str] = []
    low_properties: list[str] = []
    sorted_layers: list[str] = []  # of tall tiles, which creatures pass behind and before


class ZoneSpec(Spec):
    title: Title = ""
    safe: bool = False
    pvp: bool = False
    instance: Annotated[Instance, AnyCase] | None = None
    closes_after: Annotated[float, Field(ge=10, le=3600)] = CLOSES_AFTER_SECONDS
    music: Name = ""
    was: Was = []
    marks: dict[str, Any] = {}  # what the letters of a text map stand for
    objects: list[dict[str, Any]] = []


def _zone_name(given: str) -> str:
    names = {name.lower(): name for name in _timezones()}
    key = given.strip().replace(" ", "_").lower()
    if key not in names:
        cities = [name for lower, name in names.items() if lower.endswith(f"/{key}")]
        hint = f" Did you mean '{cities[0]}'?" if cities else did_you_mean(given, names.values())
        raise ValueError(f'This must be a time zone\'s name, such as "Asia/Seoul" or "America/New_York".{hint}')
    return names[key]


@cache
def _timezones() -> list[str]:
    return sorted(available_timezones() - {"localtime"})  # which differs from machine to machine


def _language_tag(given: str) -> str:
    if not (tag := tidy_tag(given)):
        raise ValueError('This must be a language\'s tag, such as "en", "ko" or "pt-BR"')
    return tag


class Manifest(Spec):
    id: Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,63}$"), AnyCase]  # it names the database
    title: Title = ""
    start: Name = ""
    timezone: Annotated[str, AfterValidator(_zone_name)] = "UTC"
    language: Annotated[str, AfterValidator(_language_tag)] = ENGLISH  # that its text is written in
    cell_pixels: CellPixels | None = None  # the scale of its own art
    inherit: bool = True  # the starter's monsters, skills and items
    stats: Annotated[StatsTable, Field(max_length=200)] = {}
    sides: Annotated[dict[Name, SideSpec], Field(max_length=60)] = {}
    player: PlayerSpec = PlayerSpec()
    features: Features = Features()
    party: PartySpec = PartySpec()
    guild: GuildSpec = GuildSpec()
    terrain: TerrainSpec = TerrainSpec()
    zones: dict[str, ZoneSpec] = {}
    renamed: Annotated[dict[str, str], Field(max_length=MAX_RENAMED)] = {}  # variables and goals, whose case counts


def find_entry(folder: Path, name: str) -> Path | None:
    """A file or folder in any letter case, as Windows and macOS would find it."""
    return next((entry for entry in sorted(folder.iterdir()) if entry.name.lower() == name), None)


def read_manifest(folder: Path, problems: Problems) -> Manifest:
    """Wrong keys are reported and left out, so that the rest of the world can still be checked."""
    path = find_entry(folder, MANIFEST) if folder.is_dir() else None
    if path is None:
        what = f"It has no {MANIFEST}, so it is not a world folder" if folder.exists() else "There is no such folder"
        alike = next((it for it in sorted(folder.glob("*")) if _MISNAMED.fullmatch(it.name)), None)
        cure = f"Rename {alike.name} to {MANIFEST}." if alike else "'gridhold new FOLDER' makes one."
        raise ContentError(Problem(str(folder), "", f"{what}. {cure}"))
    table = read_table(path, MANIFEST, verbatim="renamed")
    for name in Features.model_fields:
        given = table.get(name)
        if isinstance(given, bool) or (isinstance(given, dict) and "enabled" in given):
            problems.error(MANIFEST, name, f"To switch it off, write {name} = false under [features].")
            del table[name]
    manifest = validate(Manifest, table, problems, MANIFEST)
    return manifest or Manifest.model_validate({"id": "unknown"} | without_faulty_keys(Manifest, table))


def read_world_id(folder: Path | None) -> str:
    """Without loading the rest, so that a broken world's database can still be reached. None is the starter world."""
    problems = Problems()
    manifest = read_manifest(folder or STARTER, problems)
    if problems.errors:
        raise ContentError(*problems.errors)
    return manifest.id
