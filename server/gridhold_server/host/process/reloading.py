"""Live reload: read the world aside, then swap it in whole or not at all."""

import asyncio
import logging
from pathlib import Path

from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError, Problem, Problems
from gridhold_server.host.game import Game
from gridhold_server.host.process.agreement import Agreement, Disagreement
from gridhold_server.model.world import World
from gridhold_shared.text import printable

log = logging.getLogger("gridhold")

MAX_ERRORS_ON_SCREEN = 3
_NOT_CONTENT = (".db", ".db-wal", ".db-shm", ".lock", ".log", ".md", ".tiled-session")


def load_successor(running: World, path: Path, problems: Problems) -> World:
    """Raises ContentError if the files hold no world that can take the running one's place."""
    world = load_world(path, problems)
    if world.id != running.id:
        raise ContentError(Problem("world.toml", "id", "A new id is another database, which needs a restart."))
    return world


class Reloader:
    def __init__(self, game: Game, path: Path) -> None:
        self._game, self._path = game, path
        self._wanted = asyncio.Event()
        self.stopped = asyncio.Event()  # cancelling alone leaves the watcher's thread to its five-second timeout
        self._expected = False  # even if nothing changed: an admin asked for it, or the files were broken before
        self._loading = asyncio.Lock()
        self.agreement = Agreement(game, self._load)
        game.reload_wanted = self._ask

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            self._wanted.clear()
            await self._reload()

    async def watch(self) -> None:
        import watchfiles  # only here, as most servers never watch

        logging.getLogger("watchfiles").setLevel(logging.WARNING)
        is_folder, failing = self._path.is_dir(), False
        folder = self._path if is_folder else self._path.parent
        while not self.stopped.is_set():
            try:
                async for changes in watchfiles.awatch(
                    folder,
                    debounce=300,
                    step=50,
                    recursive=is_folder,
                    stop_event=self.stopped,
                    ignore_permission_denied=True,
                ):
                    failing = False
                    if any(self._may_be_content(Path(path)) for _, path in changes):
                        self._wanted.set()
            except Exception as error:  # such as a file name that is not UTF-8; no reason to end the game
                if not failing:
                    log.warning("Watching %s failed, and is tried again: %s", folder, printable(repr(error)))
                    self._wanted.set()
                failing = True
                await asyncio.sleep(1)

    def _may_be_content(self, path: Path) -> bool:
        recordings = self._game.settings.record
        is_recording = recordings and path.resolve().is_relative_to(recordings.resolve())
        return not (is_recording or path.name.lower().endswith(_NOT_CONTENT))

    def _ask(self) -> None:
        self._expected = True
        self._wanted.set()

    async def _reload(self) -> None:
        game, expected, self._expected = self._game, self._expected, False
        world = await self._load()
        if world is None:
            self._expected = True
        elif expected or world.content_hash != game.coming_world.content_hash:
            if not game.store.shared:
                game.reload(world)
                return
            try:
                await self.agreement.propose(world, even_if_same=expected)
            except Disagreement as error:
                log.error("No server was reloaded, and the old world keeps running. %s", error)
                game.presences.tell_admins(f"Not reloaded. {error}", failed=True, topic="reload")
                game.has_garbage = True
        else:
            game.has_garbage = True

    async def _load(self) -> World | None:
        game, problems = self._game, Problems()
        try:
            async with self._loading:
                world = await asyncio.to_thread(load_successor, game.world, self._path, problems)
        except ContentError as error:
            log.error("The world was not reloaded, and the old one keeps running:\n%s", error)
            for problem in error.problems[:MAX_ERRORS_ON_SCREEN]:
                game.presences.tell_admins(f"Not reloaded. {problem}", failed=True, topic="reload")
            game.has_garbage = True
            return None
        if world.content_hash != game.coming_world.content_hash:
            for problem in problems.warnings:
                log.warning("%s", problem)
        return world
