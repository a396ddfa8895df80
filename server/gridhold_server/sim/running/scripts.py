"""Runs a world's scripts, each for one player.

All that a script does to its player's belongings between two waits is in one ledger entry, and is undone if the script
fails before the second. So a reward and the variable that records it stand or fall together.
"""

from gridhold_server.model.declarations import Trigger
from gridhold_server.model.ledger import Change, GoldChanged, ItemMoved, VariableSet, XpGained
from gridhold_server.sim.api.coroutines import Hung, describe
from gridhold_server.sim.api.hero import Hero
from gridhold_server.sim.api.script_run import NOT_BEGUN, UNTIL_ANSWERED, Holding, ScriptRun
from gridhold_server.sim.rules import stats
from gridhold_server.sim.state.bodies import Fixture, Player
from gridhold_server.sim.state.outcome import Fault
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.messages import Choice, Dialogue

MAX_WAITING_PER_PLAYER = 16
EARSHOT = 3  # cells; walking farther from an NPC ends the conversation


class Scripts:
    def __init__(self, zone: ZoneState) -> None:
        self._zone = zone
        self.runs: list[ScriptRun] = []
        self.dialogue_count = 0
        self._talking: dict[int, ScriptRun] = {}  # by character: the run whose dialogue is on screen

    def trigger(
        self,
        player: Player,
        trigger: Trigger,
        subject: str,
        *args: str,
        fixture: Fixture | None = None,
        holding: str = "",
    ) -> bool:
        """Starts the scripts for an event, later in this tick. False if there are none."""
        declared = self._zone.world.scripts
        scripts = declared.get((trigger, subject), ()) + (declared.get((trigger, ""), ()) if subject else ())
        held = Holding(holding)
        for script in scripts:
            run = ScriptRun(self._zone, script, player, fixture, held)
            if run.culprit not in self._zone.disabled:
                run.coroutine = script(Hero(run), *args[: script.function.__code__.co_argcount - 1])
                self.runs.append(run)
        return bool(scripts)

    def run(self) -> None:
        for run in list(self.runs):
            if run.coroutine and run.wake_at is not None and run.wake_at <= self._zone.tick:
                if run.holding.kind and all(item.kind != run.holding.kind for item in run.player.bag.values()):
                    self._end(run)
                    continue
                if run.wake_at == NOT_BEGUN:
                    self._make_way_for(run)
                self._resume(run)

    def _show(self, run: ScriptRun, speaker: str, text: str, choices: list[Choice]) -> None:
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

    def _make_way_for(self, run: ScriptRun) -> None:
        waiting = [other for other in self.runs if other.player is run.player and other.wake_at != NOT_BEGUN]
        # Two runs of one script could both pass its check before either records the reward. But each kill counts.
        rivals = [other for other in waiting if other.script is run.script and run.script.trigger != "kill"]
        for other in rivals or waiting[:-MAX_WAITING_PER_PLAYER]:
            self._end(other)

    def _resume(self, run: ScriptRun) -> None:
        zone, player, out = self._zone, run.player, self._zone.out
        before = player.gold, player.xp, dict(player.bag), dict(player.variables)
        hp, mana, first_change, first_message = player.hp, player.mana, len(out.changes), len(out.messages)
        run.actions, run.public_actions = 0, []
        try:
            finished = self._advance(run)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            player.gold, player.xp, player.bag, player.variables = before
            del out.changes[first_change:], out.messages[first_message:]
            stats.refresh(zone, player)
            zone.objects.set_hp(player, hp)
            stats.set_mana(zone, player, mana)
            zone.out.notify(player.character, "That did not work: the world's script has a fault.", "error")
            self._report(run, error)
            self._end(run)
            return
        for action in run.public_actions:
            action(zone)
        changes = out.changes[first_change:]
        if any(isinstance(it, ItemMoved) and it.kind == run.holding.kind and not it.destination for it in changes):
            run.holding.kind = ""
        self._check_reward_is_recorded(run, changes)
        if changes and (player.hp > hp or run.public_actions):
            stats.locate(zone, player)  # so that a crash cannot keep the price and lose the healing or the journey
        if finished:
            self._end(run)
        elif run.wake_at is not None:
            self._close_dialogue(run)
        elif run.asking:
            self._show(run, *run.asking)

    def _advance(self, run: ScriptRun) -> bool:
        assert run.coroutine
        self._zone.running = run
        try:
            ticks = run.coroutine.send(run.answer)
        except StopIteration:
            run.before_verb()
            return True
        finally:
            self._zone.running = None
        if type(ticks) is not int:
            raise run.refuse_foreign_wait()
        run.wake_at = None if ticks == UNTIL_ANSWERED else self._zone.tick + ticks
        return False

    def _check_reward_is_recorded(self, run: ScriptRun, changes: list[Change]) -> None:
        """Reports a script that pays, waits, and only then notes that it has paid."""
        noted = any(isinstance(change, VariableSet) for change in changes)
        if noted and run.unrecorded_reward:
            advice = "a reward was given before this wait and recorded after it, so walking away would pay it twice"
            self._zone.out.faults.append(Fault(run.culprit, *run.unrecorded_reward, advice))
        if changes and run.script.trigger != "kill":
            run.unrecorded_reward = run.waiting_at() if all(map(_is_gain, changes)) else None

    def _end(self, run: ScriptRun) -> None:
        if run in self.runs:
            self.runs.remove(run)
        self._close_dialogue(run)
        outer, self._zone.running = self._zone.running, run
        try:
            run.close()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._report(run, error)
        self._zone.running = outer

    def _close_dialogue(self, run: ScriptRun) -> None:
        if self._talking.get(run.player.character) is run:
            del self._talking[run.player.character]
            self._zone.out.messages.append((run.player.character, Dialogue(number=run.dialogue)))

    def _report(self, run: ScriptRun, error: BaseException) -> None:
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
