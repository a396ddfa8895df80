"""The server's figures for Prometheus, on a port of their own. docs/hosting/performance.md lists them."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate

import psutil
from prometheus_client import CollectorRegistry, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily, Metric
from prometheus_client.registry import Collector

from gridhold_server.host.game import Game
from gridhold_server.host.stats import BOUNDS_SECONDS, Histogram
from gridhold_server.net.listener import Listener, cannot_listen

_ZONE_COUNTERS = {
    "player_steps": "Steps and jumps that players made.",
    "monster_steps": "Steps that monsters made.",
    "monster_attacks": "Attacks that monsters began.",
    "kills": "Monsters killed.",
}


@contextmanager
def serve_metrics(game: Game, listener: Listener, host: str, port: int) -> Iterator[str]:
    """Enter it on the server's event loop. Gives the URL, in which port 0 has become a free one."""
    registry = CollectorRegistry()
    registry.register(_Figures(game, listener))
    try:
        http, _ = start_http_server(port, host, registry)
    except OSError as error:
        raise cannot_listen(error, host, port, option="--metrics-") from None
    try:
        yield f"http://{f'[{host}]' if ':' in host else host}:{http.server_port}/metrics"
    finally:
        http.shutdown()
        http.server_close()


class _Figures(Collector):
    """Runs on another thread, so that it answers while a tick hangs.

    It never loops over what the tick may change: it copies each container first, which is one atomic step.
    """

    def __init__(self, game: Game, listener: Listener) -> None:
        self._game, self._listener = game, listener
        self._loop, self._began = asyncio.get_running_loop(), time.perf_counter()

    def collect(self) -> list[Metric]:
        return [*self._ticks(), *self._zones(), *self._traffic(), *self._process()]

    def _ticks(self) -> Iterator[Metric]:
        game, stats = self._game, self._game.stats
        yield CounterMetricFamily("process_cpu_seconds", "User and system time of all threads.", time.process_time())
        yield GaugeMetricFamily("gridhold_uptime_seconds", "On a monotonic clock.", time.perf_counter() - self._began)
        yield _histogram("gridhold_tick_seconds", "One tick of all zones, with encoding and sending.", stats.ticks)
        phases = {"simulate": stats.simulate_seconds, "encode": stats.encode_seconds, "send": stats.send_seconds}
        yield _split(CounterMetricFamily, "gridhold_phase_seconds", "Time in each part of the tick.", "phase", phases)
        yield GaugeMetricFamily("gridhold_overloaded", "1 while the game is slowed and refuses joins.", game.overloaded)
        yield GaugeMetricFamily("gridhold_holding", "1 while it sends less often, to keep up.", game.outbox.holding)
        yield CounterMetricFamily("gridhold_holding_ticks", "Ticks in which it did.", game.outbox.holding_ticks)
        yield CounterMetricFamily("gridhold_brain_faults", "Brains and scripts that failed.", stats.brain_faults)
        yield _histogram("gridhold_commit_delay_seconds", "From a batch's oldest change to its commit.", stats.commits)
        yield GaugeMetricFamily("gridhold_saving_paused", "1 while the database is away or slow.", game.saver.paused)

    def _zones(self) -> Iterator[Metric]:
        """By map, as a label for each copy would make new series without end. Copies share their map's counters."""
        running = [hosted.zone for hosted in self._game.zones.hosted.copy().values()]
        zones = {zone.id.map: zone for zone in running if not zone.id.copy}
        players, awake, copies = Counter[str](), Counter[str](), Counter[str]()
        for zone in running:
            players[zone.id.map] += len(zone.players)
            awake[zone.id.map] += zone.brains.awake
            if zone.plan.instance:
                copies[zone.id.map] += bool(zone.id.copy)
        yield _split(GaugeMetricFamily, "gridhold_copies", "Open copies of a zone.", "zone", copies)
        refused = self._game.stats.copies_refused
        yield CounterMetricFamily("gridhold_copies_refused", "Journeys refused by a limit on copies.", refused)
        yield _split(GaugeMetricFamily, "gridhold_players", "Players' bodies.", "zone", players)
        yield _split(GaugeMetricFamily, "gridhold_awake_monsters", "Monsters whose brains run.", "zone", awake)
        for counter, meaning in _ZONE_COUNTERS.items():
            totals = {name: getattr(zone.counters, counter) for name, zone in zones.items()}
            yield _split(CounterMetricFamily, f"gridhold_{counter}", meaning, "zone", totals)

    def _traffic(self) -> Iterator[Metric]:
        listener, stats = self._listener, self._game.stats
        yield GaugeMetricFamily("gridhold_connections", "Open sockets, in any state.", len(listener.connections))
        yield CounterMetricFamily("gridhold_frame_bytes", "WebSocket payload of the ticks' frames.", stats.frame_bytes)
        drops = dict(listener.drops)
        yield _split(CounterMetricFamily, "gridhold_drops", "Connections that the server ended.", "reason", drops)

    def _process(self) -> Iterator[Metric]:
        process = psutil.Process()
        files = getattr(process, "num_handles" if psutil.WINDOWS else "num_fds")()
        yield GaugeMetricFamily("process_resident_memory_bytes", "Resident memory.", process.memory_info().rss)
        yield GaugeMetricFamily("process_open_fds", "Open files and sockets; on Windows, handles.", files)
        yield GaugeMetricFamily("gridhold_tasks", "Tasks of the event loop.", len(asyncio.all_tasks(self._loop)))


def _split(
    kind: type[CounterMetricFamily | GaugeMetricFamily], name: str, meaning: str, by: str, values: Mapping[str, float]
) -> Metric:
    family = kind(name, meaning, labels=[by])
    for label, value in values.items():
        family.add_metric([label], value)
    return family


def _histogram(name: str, meaning: str, histogram: Histogram) -> Metric:
    buckets = zip([*map(str, BOUNDS_SECONDS), "+Inf"], accumulate(histogram.counts.copy()), strict=True)
    return HistogramMetricFamily(name, meaning, list(buckets), histogram.total_seconds)
