"""Where a world's database is."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from gridhold_shared.errors import GridholdError

_URL_HELP = "Write it as sqlite:///game.db or postgresql://user:password@host/database."
_HOST = r"(?:\[[^\]]*\]|[^\[\]:,/?@]*)(?::\d*)?"
_HOSTS = re.compile(rf"(postgres[\w+]*://(?:[^/@]*@)?)({_HOST}(?:,{_HOST})*)((?:/[^@?]*)?(?:\?.*)?)")


def data_dir(world_id: str) -> Path:
    root = os.environ.get("GRIDHOLD_DATA") or user_data_path("gridhold", appauthor=False)
    return Path(root).expanduser() / world_id


def default_url(world_id: str) -> str:
    return file_url(data_dir(world_id) / "game.db")


def file_url(path: Path) -> str:
    return URL.create("sqlite", database=str(path)).render_as_string()


def parse_url(text: str) -> URL:
    """Errors never repeat the text, which may hold a password."""
    try:
        url = _read_url(text)
    except (ArgumentError, ValueError):
        raise GridholdError(f"The database address is not a URL. {_URL_HELP}") from None
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        if "@" in f"{url.host}{url.database}":
            raise GridholdError("The database URL has more than one '@'. In a password, write '@' as %40.")
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite":
        raise GridholdError(f"Gridhold stores games in SQLite or PostgreSQL, not '{url.drivername}'. {_URL_HELP}")
    if url.host or url.username or url.query:
        raise GridholdError(f"A SQLite URL has three slashes, then only a path. {_URL_HELP}")
    if url.database in (None, "", ":memory:"):
        return URL.create("sqlite")
    return url.set(database=str(Path(url.database or "").expanduser().resolve()))


def _read_url(text: str) -> URL:
    """libpq also takes several hosts, or a socket's folder, in place of the host. They go into the query."""
    parts = _HOSTS.fullmatch(text)
    if not (parts and {",", "%"} & set(parts[2])):
        return make_url(text)
    places = [make_url(f"postgresql://{place.removesuffix(':')}") for place in parts[2].split(",")]
    hosts = {"host": ",".join(unquote(place.host or "") for place in places)}
    if any(place.port for place in places):
        hosts["port"] = ",".join(str(place.port or "") for place in places)
    return make_url(parts[1] + parts[3]).update_query_dict(hosts)


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def describe(url: URL) -> str:
    if url.drivername == "sqlite":
        return url.database or "memory"
    # The rest of the query is left out too, since a password can be given there.
    place = URL.create("postgresql", url.username, None, url.host, url.port, url.database).render_as_string()
    hosts = "&".join(f"{key}={','.join(url.normalized_query[key])}" for key in ("host", "port") if key in url.query)
    return f"{place}?{hosts}" if hosts else place
