"""A reload across processes: each reads its own files, and they swap only if all have read the same world.

    propose --> every process loads, and votes with what it got --> the proposer posts "swap" --> every process swaps

Bulletins reach all processes in one order, and the proposer too obeys only what it reads there.
"""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from typing import TypeVar

from gridhold_server.host.game import Game
from gridhold_server.host.saving.bulletins import Fields
from gridhold_server.model.world import World
from gridhold_server.store import StoreUnavailable
from gridhold_shared.errors import GridholdError

log = logging.getLogger("gridhold")

Result = TypeVar("Result")

VOTE_SECONDS = 45
STORE_SECONDS = 10
CHECK_SECONDS = 0.2
MAX_CANDIDATES = 32  # with --watch every process may propose at once


class Disagreement(GridholdError):
    """Why no process was reloaded."""


class Agreement:
    def __init__(self, game: Game, load: Callable[[], Awaitable[World | None]]) -> None:
        """`load` reads this process's files, and gives None if they are broken."""
        self._game, self._load = game, load
        self._news: asyncio.Queue[Fields] = asyncio.Queue()
        self._candidates: dict[str, World] = {}  # by round
        self._round, self._votes = "", dict[int, str]()  # of our own proposal: each process's content hash
        game.hear_of_reload = self._news.put_nowait

    async def propose(self, world: World, *, even_if_same: bool) -> None:
        """Raises Disagreement."""
        self._round, self._votes = secrets.token_hex(8), {}
        about = {"round": self._round, "hash": world.content_hash, "even_if_same": even_if_same}
        self._keep(self._round, world)
        try:
            await self._post("propose", about)
            await self._gather_votes(world.content_hash)
        except Disagreement:
            self._candidates.pop(self._round, None)
            self._tell("drop", about)
            raise
        try:
            await self._post("swap", about)
        except Disagreement:  # it may have been posted all the same
            log.warning("The database failed during a reload. If no server logs that it has reloaded, try again.")
            self._game.presences.tell_admins(
                "The database failed. If the world is not reloaded, try again.", failed=True
            )

    async def follow(self) -> None:
        while True:
            await self._take(await self._news.get())

    async def _take(self, news: Fields) -> None:
        game = self._game
        match news["step"]:
            case "propose" if news["round"] != self._round:
                world = await self._load()
                if world and world.content_hash == news["hash"]:
                    self._keep(news["round"], world)
                vote = {"process": game.store.leases.process_id, "hash": world.content_hash if world else ""}
                self._tell("vote", news | vote)
            case "vote" if news["round"] == self._round:
                self._votes[news["process"]] = news["hash"]
            case "drop":
                self._candidates.pop(news["round"], None)
                game.has_garbage = True
            case "swap":
                world = self._candidates.pop(news["round"], None)
                if game.coming_world.content_hash == news["hash"] and not (world and news["even_if_same"]):
                    return
                world = world or await self._load()  # it had no vote, as it was paused or only starting
                if not world or world.content_hash != news["hash"]:
                    raise GridholdError(
                        "The other servers have reloaded a world that this one's files do not hold. "
                        "Give every server the same world folder, and start this one again."
                    )
                game.reload(world)

    async def _gather_votes(self, content_hash: str) -> None:
        game, deadline = self._game, self._game.clock.seconds + VOTE_SECONDS
        while True:
            others = await self._in_store(game.store.leases.live_others)
            for process, address in others.items():
                if (vote := self._votes.get(process, content_hash)) != content_hash:
                    how = "differ from this server's" if vote else "do not load, as its log explains"
                    raise Disagreement(f"The files of the server at {address} {how}. Give every server the same.")
            if not (silent := [address for process, address in others.items() if process not in self._votes]):
                return
            if game.clock.seconds > deadline:
                raise Disagreement(f"The server at {silent[0]} did not answer. Try again.")
            await asyncio.sleep(CHECK_SECONDS)

    def _keep(self, name: str, world: World) -> None:
        world = next((kept for kept in self._candidates.values() if kept.content_hash == world.content_hash), world)
        self._candidates = dict([*self._candidates.items(), (name, world)][-MAX_CANDIDATES:])

    def _tell(self, step: str, fields: Fields) -> None:
        self._game.queue.ask(lambda: self._game.store.bulletins.post("reloading", fields | {"step": step}))

    async def _post(self, step: str, fields: Fields) -> None:
        await self._in_store(lambda: self._game.store.bulletins.post("reloading", fields | {"step": step}))

    async def _in_store(self, job: Callable[[], Result]) -> Result:
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._game.queue.ask(
            job,
            lambda result: None if answer.done() else answer.set_result(result),
            lambda error: None if answer.done() else answer.set_exception(error),
        )
        try:
            return await asyncio.wait_for(answer, STORE_SECONDS)
        except (StoreUnavailable, TimeoutError):
            raise Disagreement("The database cannot be reached. Try again.") from None
