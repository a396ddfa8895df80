"""The brains and scripts of a world, and whether the things that they name exist."""

import inspect
from collections.abc import Collection, Mapping

from gridhold_server import brains as built_in
from gridhold_server.content.code import load_code
from gridhold_server.content.copies import without_copies
from gridhold_server.content.folder import Folder
from gridhold_server.content.problems import Problems
from gridhold_server.content.slips import Mention
from gridhold_server.model.declarations import WITHOUT_PLAYER, Brain, Formula, Script
from gridhold_server.model.specs import canonical
from gridhold_shared.errors import did_you_mean

_ONE_OF_EACH = ("brain", "npc", "chest", "door", "command", "damage formula")
_SECOND_PARAMETERS = {"command": "text", "kill": "monster", "use": "item", "level": "level", "monster_death": "monster"}
_SUBJECTS = {
    "kill": "monster",
    "use": "item",
    "join": "zone",
    "death": "zone",
    "every": "zone",
    "monster_death": "monster",
}


class Declared:
    """Brains come from every folder, and scripts only from the world's own."""

    def __init__(
        self, folders: list[Folder], problems: Problems, *, with_scripts: bool, look_for_slips: bool = True
    ) -> None:
        self.brains: dict[str, Brain] = {name: getattr(built_in, name) for name in built_in.__all__}
        self.scripts: dict[tuple[str, str], tuple[Script, ...]] = {}
        self.formula: Formula | None = None
        self._problems, known_errors = problems, len(problems.errors)
        self._script_files: list[tuple[str, Script]] = []
        self._mentions: list[Mention] | None = [] if look_for_slips else None
        for folder in folders:
            self._load(folder, ("brains", "scripts") if with_scripts and folder is folders[-1] else ("brains",))
        for _, script in without_copies(self._script_files, problems):
            key = script.trigger, script.subject
            self.scripts[key] = (*self.scripts.get(key, ()), script)
        self.is_whole = len(problems.errors) == known_errors

    @property
    def scripted(self) -> set[tuple[str, str]]:
        """A region has a use also if a script names it as a place."""
        return {*self.scripts, *(("region", canonical(it.name)) for it in self._mentions or () if it.what == "place")}

    def check_names(self, known: Mapping[str, Collection[str]]) -> None:
        """`known` has the names of each sort of thing: item, monster, npc and so on."""
        for file, script in self._script_files:
            what = _SUBJECTS.get(script.trigger, script.trigger)
            if what == "level" and script.subject and not (script.subject.isdecimal() and int(script.subject) > 1):
                self._problems.error(file, script.name, "@on_level takes a level from 2 up, such as @on_level(5).")
            if script.subject and what in known and script.subject not in known[what]:
                # A script is often written a moment before its object is put on the map.
                report = self._problems.error if script.trigger in _SUBJECTS else self._problems.warn
                hint = did_you_mean(script.subject, known[what])
                report(file, script.name, f"This never runs, as there is no {what} '{script.subject}'.{hint}")
        for file, line, what, name in self._mentions or ():
            if what in known and canonical(name) not in known[what]:
                hint = did_you_mean(name, known[what])
                if what in ("stat", "effect", "class"):
                    hint += f" There are: {', '.join(sorted(known[what])) or 'none'}."
                self._problems.warn(file, f"line {line}", f"There is no {what} '{name}'.{hint}")

    def _load(self, folder: Folder, subfolders: tuple[str, ...]) -> None:
        first_files: dict[tuple[str, str], str] = {}
        mentions = None if folder.label else self._mentions  # a world may lack the kinds that the starter's brains name
        for file, declared in load_code(folder, subfolders, self._problems, mentions):
            if isinstance(declared, Brain):
                key, self.brains[declared.name] = ("brain", declared.name), declared
            elif isinstance(declared, Formula):
                key, self.formula = ("damage formula", ""), declared
            else:
                key = declared.trigger, declared.subject
                self._script_files.append((file, declared))
                self._check_signature(declared, file)
            if key in first_files and key[0] in _ONE_OF_EACH:
                what = f"{key[0]} '{key[1]}'" if key[1] else key[0]
                self._problems.error(file, declared.name, f"{first_files[key]} already has the {what}.")
            first_files.setdefault(key, file)

    def _check_signature(self, script: Script, file: str) -> None:
        second = _SECOND_PARAMETERS.get(script.trigger)
        parameters = inspect.signature(script.function, follow_wrapped=False).parameters
        if not 1 <= script.function.__code__.co_argcount == len(parameters) <= (2 if second else 1):
            first = "here" if script.trigger in WITHOUT_PLAYER else "player"
            wanted = f"({first}) or ({first}, {second})" if second else f"({first})"
            self._problems.error(file, script.name, f"This script's parameters must be {wanted}.")
