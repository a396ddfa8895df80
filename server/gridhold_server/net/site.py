"""The browser client's files, ready to send. Nothing here reads a disk, so no request can name another file.

The files stand under an address that holds their version, and are cached for good. Only the page that names them is
asked for again, so a second visit fetches no code, and no page meets the modules of another version.
"""

import gzip
import html
import json
import re
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import PurePosixPath
from typing import NamedTuple

from gridhold_server.net.origins import Arrival
from gridhold_server.net.reply import Reply

# Not from `mimetypes`, which on Windows reads the registry and can call a module text/plain.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
INDEX = "index.html"
_FOR_GOOD = "max-age=31536000, immutable"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob: data:; "
    "media-src 'self' blob:; worker-src 'self'; connect-src 'self' {sockets}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_OWN_FILE = re.compile(r'\b(href|src)="(?:\./)?([^"]+)"')
_FIRST_LANGUAGE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{2,8}){0,3}")


class Resource:
    def __init__(self, suffix: str, data: bytes, caching: str = _FOR_GOOD) -> None:
        self._data, self._headers = data, {"Content-Type": TYPES[suffix], "Cache-Control": caching}
        self._packed = gzip.compress(data, mtime=0) if suffix in (".css", ".html", ".js", ".json", ".svg") else b""

    def reply(self, arrival: Arrival, more_headers: Mapping[str, str] | None = None) -> Reply:
        headers = {**self._headers, **(more_headers or {}), **({"Vary": "Accept-Encoding"} if self._packed else {})}
        if self._packed and re.search(r"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", arrival.header("Accept-Encoding")):
            return Reply(200, headers | {"Content-Encoding": "gzip"}, self._packed)
        return Reply(200, headers, self._data)


class Frontage(NamedTuple):
    """What a page is told of the game before it connects."""

    facts: Mapping[str, object]
    pictures: Mapping[str, tuple[str, bytes]]  # a suffix and the file, by the fact that is to hold its address
    roaming: bool  # a player may be sent on to another process


class _Front:
    """All that depends on the world."""

    def __init__(self, frontage: Frontage, version: str, template: str) -> None:
        self.frontage, self.pictures, facts = frontage, {}, {**frontage.facts, "version": version}
        for name, (suffix, data) in frontage.pictures.items():
            facts[name] = f"cover/{sha256(data).hexdigest()[:16]}{suffix}"
            self.pictures[f"/{facts[name]}"] = Resource(suffix, data)
        title = f"<title>{html.escape(str(facts['title']))}</title>"
        icon = f'<link rel="icon" href="{facts["icon"]}">' if "icon" in facts else '<link rel="icon" href="data:,">'
        self.pages, self.facts = {}, {}
        for private in (False, True):
            told = json.dumps(facts | {"accounts": private}).replace("<", "\\u003c")
            head = f'{title}{icon}<script type="application/json" id="facts">{told}</script></head>'
            self.pages[private] = Resource(".html", template.replace("</head>", head, 1).encode(), "no-cache")
            self.facts[private] = Resource(".json", told.encode(), "no-store")


class Site:
    def __init__(self, files: Mapping[str, bytes], describe: Callable[[], Frontage]) -> None:
        """`describe` gives the same object for as long as nothing in it changes."""
        files = {name: data for name, data in sorted(files.items()) if PurePosixPath(name).suffix in TYPES}
        digests = [(name, sha256(data).hexdigest()) for name, data in files.items()]
        self.version = sha256(json.dumps(digests).encode()).hexdigest()[:12]
        self._folder, self._describe = f"page/{self.version}/", describe
        self._template = _prepared(files, self._folder)
        self._files = {name: Resource(PurePosixPath(name).suffix, it) for name, it in files.items() if name != INDEX}
        self._front = _Front(describe(), self.version, self._template)

    def reply(self, path: str, arrival: Arrival, *, private: bool) -> Reply:
        if (frontage := self._describe()) is not self._front.frontage:
            self._front = _Front(frontage, self.version, self._template)
        if path in ("/", f"/{INDEX}"):
            return self._front.pages[private].reply(arrival, self._guards(arrival) | self._hints(arrival))
        if path == "/game.json":
            return self._front.facts[private].reply(arrival)
        found = self._front.pictures.get(path)
        if path.startswith(f"/{self._folder}"):
            name = path.removeprefix(f"/{self._folder}")
            found = self._words(name) if name.startswith("text/") else self._files.get(name)
        return found.reply(arrival) if found else Reply.sentence(404, "There is nothing at this address.")

    def _words(self, name: str) -> Resource | None:
        """The page asks for the language as its system spells it, such as text/ko-KR.json."""
        tag = PurePosixPath(name).stem.lower().replace("_", "-")
        names = (f"text/{it}.json" for it in (tag, tag.partition("-")[0], "en"))
        return next((self._files[it] for it in names if it in self._files), None)

    def _hints(self, arrival: Arrival) -> dict[str, str]:
        """Has the page's words fetched beside its code, and not a round trip after it."""
        tag = _FIRST_LANGUAGE.match(arrival.header("Accept-Language"))
        if not (tag and self._words(tag[0])):
            return {}
        return {"Link": f"<{self._folder}text/{tag[0]}.json>; rel=preload; as=fetch; crossorigin"}

    def _guards(self, arrival: Arrival) -> dict[str, str]:
        # Older Safari does not count a WebSocket as 'self'. Other processes may start after the page has loaded.
        dialled = arrival.dialled(secure=False)
        own = f"ws://{dialled.authority} wss://{dialled.authority}" if dialled and ":" not in dialled.host else ""
        return {
            "Content-Security-Policy": _POLICY.format(sockets="ws: wss:" if self._front.frontage.roaming else own),
            "Referrer-Policy": "same-origin",
        }


def _prepared(files: Mapping[str, bytes], folder: str) -> str:
    """The page, with its files under `folder`."""
    page = re.sub(r"<title>.*?</title>", "", files[INDEX].decode(), flags=re.DOTALL)
    return _OWN_FILE.sub(lambda it: f'{it[1]}="{folder}{it[2]}"' if it[2] in files else it[0], page)
