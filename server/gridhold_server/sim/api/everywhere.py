"""`player.world` and `here.world`: what all zones share."""

from typing import Any

from gridhold_server.model.ledger import MAX_NUMBER, Variable
from gridhold_server.sim.api.coroutines import Mistake, verb
from gridhold_server.sim.api.script_run import ScriptRun
from gridhold_server.sim.api.variables import MAX_TEXT_LENGTH, Count, Reading, Variables, variable_name
from gridhold_server.sim.state.outcome import Claim, Ranking
from gridhold_shared.language import verbatim

MAX_RANKED = 100


class Everywhere(Variables):
    __slots__ = ("_character",)

    def __init__(self, run: ScriptRun, character: int = 0) -> None:
        self._runner, self._holdings, self._character = run, run.zone.shared, character

    def __getitem__(self, name: str) -> Any:
        value = super().__getitem__(name)
        return Count.of(value, Reading(name, value, self._runner.world_writes[name])) if type(value) is int else value

    def __setitem__(self, name: str, value: Variable | None) -> None:
        held = super().__getitem__(name)
        if isinstance(value, Count) and value.is_sum and value.reading.name == name and type(held) is int:
            # Others may have added since it was read, as in `+= await player.ask_number(...)`.
            is_first_write = value.reading.writes == self._runner.world_writes[name]
            self.add(name, int(value) - (value.reading.value if is_first_write else held))
        else:
            super().__setitem__(name, value)
            self._runner.world_writes[name] += 1

    def add(self, name: str, amount: int = 1) -> None:
        """It loses no count, however many servers add at once."""
        if not isinstance(amount, int) or abs(amount) > MAX_NUMBER:
            raise Mistake(f"add() takes a whole number, not {amount!r}")
        if type(held := super().__getitem__(variable_name(name))) is not int:
            raise Mistake(f"the world's {name!r} holds {held!r}, and only a number can be added to")
        self._make_room(name)
        self._act().add_to_variable(self._holdings, name, int(amount))
        self._runner.world_writes[name] += 1

    def announce(self, text: str) -> None:
        """To every player of the game, once what the script has done is saved."""
        words = self._runner.fitted(self._runner.zone.out.faults, text, MAX_TEXT_LENGTH)
        self._runner.in_public(lambda zone: zone.out.announcements.append(words))

    @verb
    async def top(self, name: str, count: int = 10) -> list[tuple[str, int]]:
        """The characters with the highest number in that variable, online or not."""
        if not (isinstance(count, int) and 1 <= count <= MAX_RANKED):
            raise Mistake(f"top() gives 1 to {MAX_RANKED} characters, not {count!r}")
        reply = await self._runner.ask(Ranking(variable_name(name), int(count)))
        return [(verbatim(name), number) for name, number in reply.ranking]

    @verb
    async def claim(self, name: str) -> bool:
        """True for the first character in the whole game to ask, and again whenever that one does."""
        if not self._character:
            raise Mistake("a claim is a player's: write player.world.claim(...)")
        reply = await self._runner.ask(Claim(variable_name(name), self._character))
        if reply.refusal:
            raise Mistake(reply.refusal)
        return reply.won
