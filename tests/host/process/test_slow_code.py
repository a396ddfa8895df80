import pytest

from gridhold_server.host.process.slow_code import slow_code
from gridhold_server.host.process.watchdog import Watchdog
from gridhold_server.testing import Scenario


@pytest.mark.parametrize(
    ("monsters", "said"),
    [(2, ["The brain 'hunter' is slow: it took 40% of the server's time, with 2 awake"]), (300, [])],
)
def test_a_brain_is_named_for_being_slow_but_not_for_being_common(monsters, said):
    horde = {"monster": "brawler", "at": [0, 0], "size": [30, 30], "count": monsters}
    scene = Scenario("\n".join(["@" + "." * 29] + ["." * 30] * 29), objects=[horde])
    scene.run(ticks=1)
    watchdog = Watchdog()
    watchdog.samples, watchdog.caught["brain 'hunter'"] = 200, 80
    assert slow_code(watchdog, [scene.zone]) == said
