"""Runs a world's damage formula, so that one that fails is reported and the hit still lands."""

import dis
import math
from collections.abc import Callable
from numbers import Real

from gridhold_server.model.rules import MAX_STAT
from gridhold_server.sim.api.coroutines import Hung, Mistake, describe
from gridhold_server.sim.api.hit import Hit
from gridhold_server.sim.state.actors import Actor
from gridhold_server.sim.state.bodies import Blow
from gridhold_server.sim.state.zone_state import ZoneState

_NUMBERS = (int, float, Real)  # the last is slow to ask


class FormulaRunner:
    def __init__(self, zone: ZoneState) -> None:
        self._zone = zone

    @property
    def culprit(self) -> str:
        return f"damage formula '{self._zone.world.formula.name if self._zone.world.formula else ''}'"

    def damage(self, blow: Blow, victim: Actor, default: int) -> tuple[int, str]:
        """The amount, and the outcome that the formula names, if any."""
        zone, formula = self._zone, self._zone.world.formula
        if not (formula and blow.maker and blow.skill) or (zone.disabled and self.culprit in zone.disabled):
            return default, ""
        hit = Hit(blow.maker, victim.as_fighter(), blow.skill, default, zone.random)
        outer, zone.running = zone.running, self
        try:
            amount = formula.function(hit)
            if isinstance(amount, bool) or not isinstance(amount, _NUMBERS) or not math.isfinite(amount):
                raise Mistake(f"it gave {amount!r:.60}, and must return a number", _return_of(formula.function))
            damage = min(max(math.floor(amount + 0.5), 0), MAX_STAT)
            return damage, "critical" if damage and hit.critical else "immune" if hit.immune and not damage else ""
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            fault = describe(self.culprit, formula.function, error)
            if isinstance(error, Hung):
                fault = fault._replace(message="it ran on without end, and is off until a reload")
                zone.disabled.add(self.culprit)
                zone.out.hung = True
            zone.out.faults.append(fault)
            return default, ""
        finally:
            zone.running = outer


def _return_of(function: Callable[..., object]) -> tuple[str, int]:
    """Its one `return`; with several, its beginning."""
    code = function.__code__
    lines = {
        it.positions.lineno for it in dis.get_instructions(code) if it.opname.startswith("RETURN") and it.positions
    }
    return code.co_filename, (len(lines) == 1 and lines.pop()) or code.co_firstlineno
