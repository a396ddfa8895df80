"""Runs a world's scripts, each for one player or for the zone.

All that a script does between two waits is one transaction, which is undone if the script fails before the second.
So a reward and the variable that records it stand or fall together.
"""

from collections.abc import Iterable

from gridhold_server.model.declarations import Script, Trigger
from gridhold_server.model.inputs import Reply
from gridhold_server.model.ledger import Change, ItemMoved, VariableSet, is_gain
from gridhold_server.sim.api.coroutines import Hung, describe
from gridhold_server.sim.api.hero import Here, Hero
from gridhold_server.sim.api.script_run import NOT_BEGUN, UNTIL_ANSWERED, ScriptRun, UsedItem
from gridhold_server.sim.api.views import view_of
from gridhold_server.sim.rules import fixtures, screens
from gridhold_server.sim.rules.transaction import Refused
from gridhold_server.sim.state.actors import Actor, PlayerState
from gridhold_server.sim.state.bodies import Body
from gridhold_server.sim.state.outcome import Fault
from gridhold_server.sim.state.zone_state import ZoneState
from gridhold_shared.language import Text
from gridhold_shared.panels import Panel, Values

MAX_WAITING_PER_PLAYER = 16
MAX_WAITING_PER_ZONE = 500  # of those with no player
_COUNTED = ("kill", "level", "monster_death")  # each of these counts, so their scripts run side by side
MAX_CHAIN = 8  # of scripts that set each other off; the rest wait for the next tick


class Scripts:
    def __init__(self, zone: ZoneState) -> None:
        self._zone = zone
        self.runs: list[ScriptRun] = []
        self._talking: dict[int, ScriptRun] = {}  # by character: the run whose panel is on screen

    def trigger(
        self,
        player: PlayerState,
        trigger: Trigger,
        subject: str,
        *args: object,
        fixture: Body | None = None,
        holding: str = "",
    ) -> bool:
        """Starts the scripts for an event, later in this tick. False if there are none."""
        scripts, held = self._declared(trigger, subject), UsedItem(holding)
        for script in scripts:
            self._enlist(ScriptRun(self._zone, script, player, fixture, held), args)
        return bool(scripts)

    def start(self, script: Script, *args: object) -> None:
        """One with no player. A schedule's turn is left out while its last run is still waiting."""
        if not (script.schedule and any(run.script is script for run in self.runs)):
            self._enlist(ScriptRun(self._zone, script, None, None, UsedItem("")), args)

    def mourn(self, monster: Actor) -> None:
        for script in self._declared("monster_death", monster.kind.name):
            self.start(script, view_of(monster))

    def hear(self, reply: Reply) -> None:
        for run in self.runs:
            if run.asked == reply.number:
                run.asked, run.answer, run.wake_at = 0, reply, self._zone.tick

    def run(self) -> None:
        """Those that a script sets off run in the same tick, so that they are saved with their cause."""
        for _ in range(MAX_CHAIN):
            due = [run for run in self.runs if run.wake_at is not None and run.wake_at <= self._zone.tick]
            if not due:
                break
            for run in due:
                if run.player and run.used.kind and not run.player.bag.count(run.used.kind):
                    self._end(run)
                elif run.coroutine:
                    self._resume(run)
                elif run in self.runs:
                    # No sooner, as Python warns of a coroutine that is dropped before it has begun.
                    run.coroutine = run.script(Hero(run, run.player) if run.player else Here(run), *run.args)
                    self._make_way_for(run)
                    self._resume(run)

    def redraw(self, players: Iterable[PlayerState]) -> None:
        """Brings their panels up to date with their belongings."""
        for player in players:
            if (run := self._talking.get(player.character)) and run.panel:
                self._draw(run, run.panel.number)
            elif player.screens:
                screens.redraw(self._zone, player)

    def show_again(self, player: PlayerState) -> None:
        if (run := self._talking.get(player.character)) and run.panel:
            self._zone.out.messages.append((player.character, run.panel))

    def is_about(self, body: Body) -> bool:
        return any(run.fixture is body for run in self.runs)

    def answer(self, player: PlayerState, panel: int, action: str | None, values: Values) -> bool:
        run = self._talking.get(player.character)
        if run is None or run.panel is None or run.panel.number != panel or run.wake_at is not None:
            return False
        if action is None:
            self._end(run)
        elif run.panel.offers(action):
            try:
                run.values = run.panel.read(values)
            except ValueError as error:
                raise Refused(str(error)) from None
            run.answer, run.wake_at = action, self._zone.tick
        else:
            return False
        return True

    def walked(self, player: PlayerState) -> None:
        run = self._talking.get(player.character)
        if (
            run
            and run.fixture
            and player.character not in run.journeys
            and player.actor.distance_to(*run.fixture.cell) > fixtures.EARSHOT
        ):
            self._end(run)

    def close_panel(self, player: PlayerState) -> None:
        if run := self._talking.get(player.character):
            self._end(run)

    def end(self, player: PlayerState) -> None:
        for run in [run for run in self.runs if run.player is player]:
            self._end(run)

    def end_all(self) -> None:
        for run in list(self.runs):
            self._end(run)

    def let_go(self) -> None:
        del self._zone

    def _declared(self, trigger: Trigger, subject: str) -> tuple[Script, ...]:
        declared = self._zone.world.scripts
        return declared.get((trigger, subject), ()) + (declared.get((trigger, ""), ()) if subject else ())

    def _enlist(self, run: ScriptRun, args: tuple[object, ...]) -> None:
        if not self._zone.disabled or run.key not in self._zone.disabled:
            run.args = args[: run.script.function.__code__.co_argcount - 1]
            self.runs.append(run)

    def _make_way_for(self, run: ScriptRun) -> None:
        waiting = [other for other in self.runs if other.player is run.player and other.wake_at != NOT_BEGUN]
        # Two runs of one script could both pass its check before either records the reward.
        rivals = [other for other in waiting if other.script is run.script and run.script.trigger not in _COUNTED]
        for other in rivals or waiting[: -(MAX_WAITING_PER_PLAYER if run.player else MAX_WAITING_PER_ZONE)]:
            self._end(other)

    def _resume(self, run: ScriptRun) -> None:
        run.begin_stretch()
        try:
            finished = self._advance(run)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            run.change.roll_back()
            if run.player:
                self._zone.out.notify(
                    run.player.character, Text("That did not work: the world's script has a fault."), "error"
                )
            self._report(run, error)
            self._end(run)
            return
        self._commit(run)
        changes = run.change.changes
        if any(isinstance(it, ItemMoved) and it.item.kind == run.used.kind and not it.destination for it in changes):
            run.used.kind = ""
        self._check_reward_is_recorded(run, changes)
        if finished or not run.coroutine:  # its own deed, such as a deadly hurt, may have ended it
            self._end(run)
        elif run.wake_at is not None or run.asked:
            self._hide(run)
        else:
            self._show(run)

    def _commit(self, run: ScriptRun) -> None:
        """The other scripts of whatever it hides are ended, or each could hand out the same treasure."""
        bodies = self._zone.objects.by_id
        others = [it for it in self.runs if it.fixture and it.fixture.id in bodies] if run.public_actions[0] else []
        run.change.commit()
        for other in others:
            if other is not run and other.fixture and other.fixture.id not in bodies:
                self._end(other)

    def _show(self, run: ScriptRun) -> None:
        """Opens its panel, which ends the script of any other that the player has open."""
        assert run.player
        if (other := self._talking.get(run.player.character, run)) is not run:
            self._end(other)
        self._talking[run.player.character] = run
        self._zone.panel_count += 1
        self._draw(run, self._zone.panel_count)

    def _draw(self, run: ScriptRun, number: int) -> None:
        assert run.screen and run.player
        title = run.screen.title or (run.placement.title if run.placement else "")
        panel = Panel(number=number, name=run.screen.name, title=title, parts=run.screen.parts())
        if panel != run.panel:
            run.panel = panel
            self._zone.out.messages.append((run.player.character, panel))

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
        noted = any(isinstance(change, VariableSet) and change.holder.character for change in changes)
        if noted and run.unrecorded_reward:
            advice = "a reward was given before this wait and recorded after it, so walking away would pay it twice"
            self._zone.out.faults.append(Fault(run.culprit, *run.unrecorded_reward, advice))
        if changes and run.player and run.script.trigger not in _COUNTED:
            run.unrecorded_reward = run.waiting_at() if all(map(is_gain, changes)) else None

    def _end(self, run: ScriptRun) -> None:
        if run in self.runs:
            self.runs.remove(run)
        self._hide(run)
        outer, self._zone.running = self._zone.running, run
        try:
            run.close()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            self._report(run, error)
        self._zone.running = outer

    def _hide(self, run: ScriptRun) -> None:
        if run.player and self._talking.get(run.player.character) is run and run.panel:
            del self._talking[run.player.character]
            panel = screens.panel_of(self._zone, run.player) or Panel(number=run.panel.number)
            self._zone.out.messages.append((run.player.character, panel))

    def _report(self, run: ScriptRun, error: BaseException) -> None:
        self._zone.out.faults.append(describe(run.culprit, run.script.function, error))
        if isinstance(error, Hung):
            self._zone.disabled.add(run.key)
            self._zone.out.hung = True
