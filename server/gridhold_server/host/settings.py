from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gridhold_server.net.limits import Limits


@dataclass(frozen=True, slots=True)
class Settings:
    world: Path | None = None  # a folder or a bare map; by default the starter world
    host: str = "127.0.0.1"
    port: int = 8765
    db: str | None = field(default=None, repr=False)
    watch: bool = False
    guests: bool = True
    invite: str = field(default="", repr=False)
    local_key: str = field(default="", repr=False)  # lets the windows of `gridhold play` in, as admins
    zones: tuple[str, ...] = ()  # those to serve; by default all
    advertise: str = ""  # the URL at which players reach this process
    page: Mapping[str, bytes] | None = field(default=None, repr=False)  # the browser client's files, to serve
    plain: bool = False
    cert: Path | None = None
    key: Path | None = None
    metrics_host: str = "127.0.0.1"
    metrics_port: int | None = None
    record: Path | None = None
    record_limit_mb: int = 1024
    seed: int | None = None
    limits: Limits = field(default_factory=Limits)
