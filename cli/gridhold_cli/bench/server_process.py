"""An ordinary `gridhold serve` in a child process, seen only through its output and its metrics."""

import http.client
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from gridhold_shared.errors import GridholdError

START_SECONDS = 120
STOP_SECONDS = 12


class Reading(dict[str, dict[str, float]]):
    """One scrape: the values of each metric, by their label if it has one."""

    def total(self, name: str) -> float:
        return sum(self.get(name, {}).values())

    def since(self, earlier: "Reading") -> "Reading":
        return Reading(
            {
                name: {label: value - earlier.get(name, {}).get(label, 0) for label, value in values.items()}
                for name, values in self.items()
            }
        )


@dataclass(frozen=True)
class ServerProcess:
    port: int
    metrics_port: int
    start_seconds: float
    log: Path

    def read_metrics(self) -> Reading:
        """Blocks."""
        try:
            with closing(http.client.HTTPConnection("127.0.0.1", self.metrics_port, timeout=30)) as connection:
                connection.request("GET", "/metrics")
                text = connection.getresponse().read().decode()
        except (OSError, http.client.HTTPException):
            raise GridholdError(f"The server no longer answers.\n{_tail(self.log)}") from None
        reading = Reading()
        for family in text_string_to_metric_families(text):
            for sample in family.samples:
                reading.setdefault(sample.name, {})["".join(sample.labels.values())] = sample.value
        return reading

    def complaints(self) -> list[str]:
        """The warnings and errors in its log."""
        return [f"The server logged: {line}" for line in re.findall(r" (?:WARNING|ERROR) +(.*)", _text(self.log))]


@contextmanager
def server_process(world: Path, db: str, scratch: Path, *options: str) -> Iterator[ServerProcess]:
    """On loopback, deaf to the user's GRIDHOLD_ settings, and with its data in `scratch`."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GRIDHOLD_")}
    environment |= {"GRIDHOLD_DATA": str(scratch), "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-P", "-m", "gridhold_cli", "serve", str(world.absolute()), "--db", db]
    command += ["--port", "0", "--metrics-port", "0", *options]
    log, began = scratch / "server.log", time.perf_counter()
    with log.open("wb") as output, subprocess.Popen(command, env=environment, stdout=output, stderr=output) as child:
        try:
            port = _await_port(child, log, r"Serving .* at wss?://127\.0\.0\.1:(\d+)\S*\n", began)
            metrics_port = _await_port(child, log, r"http://127\.0\.0\.1:(\d+)/metrics", began)
            yield ServerProcess(port, metrics_port, time.perf_counter() - began, log)
        finally:
            child.terminate()
            try:
                child.wait(STOP_SECONDS)
            except subprocess.TimeoutExpired:
                child.kill()


def _await_port(child: subprocess.Popen[bytes], log: Path, pattern: str, began: float) -> int:
    while not (found := re.search(pattern, _text(log))):
        if child.poll() is not None or time.perf_counter() - began > START_SECONDS:
            raise GridholdError(f"The server did not start.\n{_tail(log)}")
        time.sleep(0.02)
    return int(found[1])


def _text(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace")


def _tail(log: Path) -> str:
    return "\n".join(_text(log).splitlines()[-15:])
