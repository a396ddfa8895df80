from collections.abc import Iterator, Sequence

from gridhold_cli.simulation.checkers.base import ZoneChecker
from gridhold_server.model.inputs import Act, Input, ZoneIntent
from gridhold_server.sim.state.actors import PlayerState
from gridhold_server.sim.state.outcome import Outcome
from gridhold_server.sim.zone import Zone
from gridhold_shared import events as op


class AnswerChecker(ZoneChecker):
    """One that needs to know which intent an APPLIED or REFUSED is about."""

    def __init__(self, zone: Zone) -> None:
        super().__init__(zone)
        self._asked = {(who, it.seq): it for who, player in zone.players.items() for it in player.intents}

    def note(self, inputs: Sequence[Input]) -> None:
        self._asked |= {(it.character, it.intent.seq): it.intent for it in inputs if isinstance(it, Act)}

    def answers(self, outcome: Outcome) -> Iterator[tuple[PlayerState, ZoneIntent, bool]]:
        """Each with whether it was applied."""
        for character, values in outcome.private_events.items():
            for code, fields in op.read_events(values) if character in self.zone.players else ():
                if code in (op.APPLIED, op.REFUSED) and (intent := self._asked.pop((character, fields[0]), None)):
                    yield self.zone.players[character], intent, code == op.APPLIED
