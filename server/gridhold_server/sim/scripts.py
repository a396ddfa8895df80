"""Runs a world's scripts, each for one player.

All that a script does to its player's belongings between two waits is in one ledger entry, and is undone if the script
fails before the second. So a reward and the variable that records it stand or fall together.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from gridhold_server.sim import hero, players
from gridhold_server.sim.bodies import Fixture, Player
from gridhold_server.sim.coroutines import Fault, Hung, Runner, describe
from gridhold_server.sim.declarations import Script, Trigger
from gridhold_server.sim.ledger import GoldChanged, ItemMoved, VariableSet, XpGained
from gridhold_shared.messages import Choice, Dialogue

if TYPE_CHECKING:
    from gridhold_server.sim.ledger import Change
    from gridhold_server.sim.zone import Zone

UNTIL_ANSWERED = -1  # as a pause
MAX_WAITING_PER_PLAYER = 16
EARSHOT = 3  # cells; walking farther from an NPC ends the conversation


class Run(Runner):
    __slots__ = ("answer", "choices", "dialogue", "fixture", "player", "script", "unrecorded_reward", "wake_at")

    def __init__(self, script: Script, player: Player, fixture: Fixture | None) -> None:
        super().__init__()
        self.script, self.player, self.fixture = script, player, fixture
        self.wake_at: int | None = 0  # None while it waits for an answer
        self.dialogue = self.choices = 0
        self.answer: int | None = None
        self.unrecorded_reward: tuple[str, int] | None = None

    @property
    def culprit(self) -> str:
        return f"script '{self.script.name}'"


class Scripts:
    def __init__(self, zone: Zone) -> None:
        self._zone = zone
        self.runs: list[Run] = []
        self.dialogue_count = 0
        self._talking: dict[int, Run] = {}  # by character: the run whose dialogue is on screen

    def trigger(
        self, player: Player, trigger: Trigger, subject: str, *args: str, fixture: Fixture | None = None
    ) -> bool:
        """Starts the scripts for an event, later in this tick. False if there are none."""
        declared = self._zone.world.scripts
        scripts = declared.get((trigger, subject), ()) + declared.get((trigger, ""), ())
        if scripts and fixture:
            # Two runs of one conversation could both pass its check before either records the reward.
            for run in [run for run in self.runs if run.player is player and run.fixture]:
                self._end(run)
        for script in scripts:
            run = Run(script, player, fixture)
            if run.culprit not in self._zone.disabled:
                wanted = args[: script.function.__code__.co_argcount - 1]
                run.coroutine = script(hero.Hero(self._zone, run), *wanted)
                self.runs.append(run)
        return bool(scripts)

    def run(self) -> None:
        for run in list(self.runs):
            if run.coroutine and run.wake_at is not None and run.wake_at <= self._zone.tick:
                self._resume(run)

    def show(self, run: Run, speaker: str, text: str, choices: list[Choice]) -> None:
        """Opens a dialogue, which ends the script of any other that the player has open."""
        character = run.player.character
        if (other := self._talking.get(character, run)) is not run:
            self._end(other)
        self.dialogue_count += 1
        self._talking[character], run.dialogue, run.choices = run, self.dialogue_count, len(choices)
        dialogue = Dialogue(number=run.dialogue, speaker=speaker, text=text, choices=choices)
        self._zone.out.messages.append((character, dialogue))

    def answer(self, player: Player, dialogue: int, choice: int | None) -> bool:
        run = self._talking.get(player.character)
        if run is None or run.dialogue != dialogue or run.wake_at is not None or (choice or 0) >= run.choices:
            return False
        if choice is None:
            self._end(run)
        else:
            run.answer, run.wake_at = choice, self._zone.tick
        return True

    def walked(self, player: Player) -> None:
        run = self._talking.get(player.character)
        if run and run.fixture and player.distance_to(*run.fixture.cell) > EARSHOT:
            self._end(run)

    def end_dialogue(self, player: Player) -> None:
        if run := self._talking.get(player.character):
            self._end(run)

    def end(self, player: Player) -> None:
        for run in [run for run in self.runs if run.player is player]:
            self._end(run)

    def end_all(self) -> None:
        for run in list(self.runs):
            self._end(run)

    def _resume(self, run: Run) -> None:
        zone, player, out = self._zone, run.player, self._zone.out
        before = player.gold, player.xp, dict(player.bag), dict(player.variables)
        first_change, first_message, first_crossing = len(out.changes), len(out.messages), len(out.crossings)
        zone.running = run
        try:
            finished = self._advance(run)
        except (Exception, Hung, SystemExit) as error:
            player.gold, player.xp, player.bag, player.variables = before
            del out.changes[first_change:], out.messages[first_message:], out.crossings[first_crossing:]
            players.refresh(zone, player)
            players.notify(zone, player, "That did not work: the world's script has a fault.", "error")
            self._report(run, error)
            finished = True
        zone.running = None
        self._check_reward_is_recorded(run, out.changes[first_change:])
        if finished:
            self._end(run)
        elif run.wake_at is not None:
            self._close_dialogue(run)
            for oldest in [other for other in self.runs if other.player is player][:-MAX_WAITING_PER_PLAYER]:
                self._end(oldest)

    def _advance(self, run: Run) -> bool:
        assert run.coroutine
        try:
            ticks = run.coroutine.send(run.answer)
        except StopIteration:
            run.before_verb()
            return True
        if type(ticks) is not int:
            raise run.refuse_foreign_wait()
        run.wake_at = None if ticks == UNTIL_ANSWERED else self._zone.tick + ticks
        return False

    def _check_reward_is_recorded(self, run: Run, changes: list[Change]) -> None:
        """Reports a script that pays, waits, and only then notes that it has paid."""
        noted = any(isinstance(change, VariableSet) for change in changes)
        if noted and run.unrecorded_reward:
            advice = "a reward was given before this wait and recorded after it, so walking away would pay it twice"
            self._zone.out.faults.append(Fault(run.culprit, *run.unrecorded_reward, advice))
        if changes:
            run.unrecorded_reward = run.waiting_at() if all(map(_is_gain, changes)) else None

    def _end(self, run: Run) -> None:
        if run in self.runs:
            self.runs.remove(run)
        self._close_dialogue(run)
        outer, self._zone.running = self._zone.running, run
        try:
            run.close()
        except (Exception, Hung, SystemExit) as error:
            self._report(run, error)
        self._zone.running = outer

    def _close_dialogue(self, run: Run) -> None:
        if self._talking.get(run.player.character) is run:
            del self._talking[run.player.character]
            self._zone.out.messages.append((run.player.character, Dialogue(number=run.dialogue)))

    def _report(self, run: Run, error: BaseException) -> None:
        self._zone.out.faults.append(describe(run.culprit, run.script.function, error))
        if isinstance(error, Hung):
            self._zone.disabled.add(run.culprit)
            self._zone.out.hung = True


def _is_gain(change: Change) -> bool:
    match change:
        case ItemMoved(source=None) | XpGained():
            return True
        case GoldChanged(amount=amount):
            return amount > 0
    return False
