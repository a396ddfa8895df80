"""Joins the page's modules into one, in memory. A browser fetches six files at a time, so each six cost a round trip.

Every module keeps its own scope and its own code. This is no parser: it reads the plain named imports and exports at
the start of a line, as Prettier writes them, and refuses any form whose meaning it could not keep.
"""

import posixpath
import re
from collections.abc import Mapping

from gridhold_shared.errors import GridholdError

_COMMENT = re.compile(r"^ *(?:/\*\*(?:(?!\*/).)*\*/|//[^\n]*)\n", re.MULTILINE | re.DOTALL)  # on lines of its own
_IMPORT = re.compile(r'^import \{([^}]*)\} from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function\*?) ([\w$]+|\[[\w$, ]+\]))", re.MULTILINE)
_OTHER_FORM = re.compile(r"^(?:(?:import|export)\b|.*\bimport\().*", re.MULTILINE)


def linked(entry: str, files: Mapping[str, bytes]) -> bytes:
    """A module that can stand in the place of `entry`, which is in the top folder."""
    exports: dict[str, list[str]] = {}
    parts: list[str] = []

    def add(name: str, importers: tuple[str, ...]) -> None:
        if name in importers:
            raise GridholdError(f"The page's imports go round in a circle: {' > '.join([*importers, name])}.")
        if name not in files:
            raise GridholdError(f"The page has no {name}, which {importers[-1]} imports.")

        def bind(found: re.Match[str]) -> str:
            path = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            if path not in exports:
                add(path, (*importers, name))
            pairs = [it.split(" as ") for it in map(str.strip, found[1].split(",")) if it]
            if missing := [pair[0] for pair in pairs if pair[0] not in exports[path]]:
                raise GridholdError(f"The page's {name} imports {missing[0]}, which {path} does not export.")
            return f'const {{ {", ".join(map(": ".join, pairs))} }} = $modules["{path}"];'

        source = _IMPORT.sub(bind, _COMMENT.sub("", files[name].decode().replace("\r\n", "\n")))
        exports[name] = [it for _, names in _EXPORT.findall(source) for it in re.findall(r"[\w$]+", names)]
        source = _EXPORT.sub(r"\1", source).replace("import.meta.url", f'new URL("{name}", import.meta.url).href')
        if other := _OTHER_FORM.search(source):
            raise GridholdError(
                f"The page's {name} may only import names, and export a const, class or function: {other[0].strip()}"
            )
        returned = ", ".join(exports[name])
        parts.append(f'$modules["{name}"] = await (async () => {{\n{source}\nreturn {{ {returned} }};\n}})();\n')

    add(entry, ())
    last = f'export const {{ {", ".join(exports[entry])} }} = $modules["{entry}"];\n'
    return "".join(["const $modules = {};\n", *parts, last]).encode()
