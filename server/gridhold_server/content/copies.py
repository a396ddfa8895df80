"""Scripts that are in two files because one file is a copy of the other, and so would pay each reward twice."""

import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from gridhold_server.content.problems import Problems
from gridhold_server.model.declarations import Script
from gridhold_server.model.specs import canonical

# What file managers, browsers, sync tools and people add to the name of a copy: "x - 복사본", "x (1)", "x_old".
_COPY_MARK = re.compile(
    r"\(\d+\)|(?<![a-z])(copy|copie|copia|kopie|conflict|old|bak|backup|orig|사본|コピー|副本)(?![a-z])"
)


def without_copies(scripts: list[tuple[str, Script]], problems: Problems) -> list[tuple[str, Script]]:
    """Each script comes with its file. Two that only look alike both stay, as files can be made from one pattern."""
    namesakes = defaultdict(list)
    for file, script in sorted(scripts, key=lambda entry: (len(entry[0]), entry[0])):
        namesakes[script.trigger, script.subject, script.name].append((file, script))
    copies = set()
    for group in namesakes.values():
        for (file, script), (other_file, other) in combinations(group, 2):
            if file == other_file or other in copies:
                continue
            if _is_named_as_copy(other_file, file) or _file_of(script) == _file_of(other):
                copies.add(other)
                message = f"This is not run, as the file is a copy of {file}. Delete one, or rename this function."
                problems.warn(other_file, other.name, message)
            elif _body(script) == _body(other) or Path(other_file).stem.startswith(f"{Path(file).stem} "):
                message = f"{file} has the same script, and both run. Delete one, or rename it if both are meant."
                problems.warn(other_file, other.name, message)
    return [(file, script) for file, script in scripts if script not in copies]


def _is_named_as_copy(file: str, original: str) -> bool:
    """Of the file, or of a folder that it is in."""
    parts, original_parts = (Path(canonical(it)).with_suffix("").parts for it in (file, original))
    return len(parts) == len(original_parts) and all(
        part == plain or (plain in part and _COPY_MARK.search(part.replace(plain, "", 1)))
        for part, plain in zip(parts, original_parts, strict=True)
    )


def _file_of(script: Script) -> object:
    """In another folder, the same text can import other files."""
    path = Path(script.function.__globals__["__file__"])
    text = path.read_text(encoding="utf-8-sig").strip()
    return text, path.parent if "from ." in text else None


def _body(script: Script) -> object:
    code = script.function.__code__
    return code.co_code, code.co_consts, code.co_names
