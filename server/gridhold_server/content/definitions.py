"""One folder of TOML definitions, such as monsters/, with `extends` worked out."""

from collections.abc import Iterator
from typing import Generic, NamedTuple

from gridhold_server.content.catalogue import Catalogue
from gridhold_server.content.folder import INHERITED, Folder
from gridhold_server.content.problems import ContentError, Problems
from gridhold_server.content.renames import take_was
from gridhold_server.content.tables import Model, Table, merge, read_table, validate, without_faulty_keys
from gridhold_server.model.renames import Sort
from gridhold_server.model.specs import canonical


class Source(NamedTuple):
    name: str
    file: str
    table: Table | None  # None if the file cannot be read
    replaced: "Source | None"  # the starter world's file of the same name


class Definitions(Generic[Model]):
    """A name that has a broken file is still known, so that one mistake is reported once."""

    def __init__(
        self, model: type[Model], what: Sort, folders: list[Folder], catalogue: Catalogue, base: Table | None = None
    ) -> None:
        """`base` is what a file extends if it names nothing else."""
        self._base = base or {}
        self._model, self._what, self._catalogue, self._problems = model, what, catalogue, catalogue.problems
        self.sources: dict[str, Source] = {}
        self.parents: dict[str, str] = {}  # the file that each file extends
        for folder in folders:
            for name, path in folder.by_name(
                folder.files("classes" if what == "class" else f"{what}s", ".toml"), self._problems
            ).items():
                table = None
                try:
                    table = read_table(path, folder.shown(path))
                except ContentError as error:
                    self._problems.errors += error.problems
                self.sources[name] = Source(name, folder.shown(path), table, self.sources.get(name))
        self._renamed_away = self._take_former_names()
        resolved = {name: self._resolve(source, ()) for name, source in self.sources.items()}
        self.tables = {name: without_faulty_keys(model, table) for name, table in resolved.items() if table is not None}

    def __iter__(self) -> Iterator[tuple[str, str, Model]]:
        """The name, file and spec of each. Where some keys are wrong, the others are still there to be checked."""
        for name, table in self.tables.items():
            if spec := validate(self._model, table, Problems(), ""):
                yield name, self.sources[name].file, spec

    @property
    def files(self) -> dict[str, str]:
        return {name: source.file for name, source in self.sources.items()}

    def knows(self, name: str, file: str, key: str) -> bool:
        return self._catalogue.check(name, self.sources, self._what, file, key)

    def present_name(self, name: str) -> str:
        return self._catalogue.former_names.now(self._what, name)

    def _take_former_names(self) -> dict[str, Source]:
        """What was one of the starter's takes its place, as a file of the same name would. Gives those."""
        former_names = self._catalogue.former_names
        own = {name: it.file for name, it in self.sources.items() if not it.file.startswith(INHERITED)}
        for name, file in own.items():
            was = take_was(self.sources[name].table or {}, file, self._problems)
            former_names.claim(self._what, name, was, own, file, "was")
        former = former_names.renames.get(self._what, {})
        return {name: self.sources.pop(name) for name in former if name in self.sources}

    def _resolve(self, source: Source, children: tuple[Source, ...]) -> Table | None:
        if source.table is None:
            return None
        table, base = dict(source.table), self._base
        if source.file.startswith(INHERITED):
            table = self._catalogue.former_names.follow(table)
        if "sprite" in self._model.model_fields and source.name in self._catalogue.art:
            table.setdefault("sprite", source.name)
        if self._what == "effect" and source.name in self._catalogue.art:
            table.setdefault("icon", source.name)
        if "extends" in table:
            parent_name = canonical(str(table.pop("extends")))
            parent = (parent_name == source.name and source.replaced) or self.sources.get(parent_name)
            parent = parent or self._renamed_away.get(parent_name)
            if parent in (source, *children):
                self._problems.error(source.file, "extends", f"'{parent_name}' leads back to this file.")
                return None
            inherited = self._resolve(parent, (source, *children)) if parent else None
            if parent is None or inherited is None:
                self.knows(parent_name, source.file, "extends")
                return None
            self.parents[source.file] = parent.file
            base = {key: value for key, value in inherited.items() if key != "title" or parent_name == source.name}
        merged = extend(base, table)
        validate(self._model, merged, self._problems, source.file)
        return merged


def extend(base: Table, changes: Table) -> Table:
    """A monster with another brain, or other skills, leaves behind the settings for the old ones."""
    if canonical(str(changes.get("brain", base.get("brain")))) != canonical(str(base.get("brain"))):
        base = {key: value for key, value in base.items() if key != "params"}
    if isinstance(changes.get("skills"), list) and isinstance(base.get("skill"), dict):
        kept = {canonical(str(name)) for name in changes["skills"]}
        base = base | {"skill": {name: tuning for name, tuning in base["skill"].items() if name in kept}}
    for table, suffix in (
        ("stats", ""),
        ("per_level", "_per_level"),
    ):  # or it would override the short way to write one
        if isinstance(base.get(table), dict):
            base = base | {table: {name: value for name, value in base[table].items() if name + suffix not in changes}}
    return merge(base, changes)
