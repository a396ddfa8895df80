from hypothesis import given
from hypothesis import strategies as st

from gridhold_server.model.rules import Modifier, Rules

RULES = Rules()
BASE = RULES.base_stats({"hp": 100, "speed": 6})
speeds = st.floats(0.1, 3).map(lambda number: {"speed": number})


def test_a_stat_is_its_base_and_every_addition_times_every_factor_within_its_limits():
    halved = Modifier({}, {"speed": 0.5, "hp": 0})
    derived = RULES.derive(BASE, [halved, Modifier({"speed": 1, "attack": 2}, repeats=2), halved])
    assert (derived["speed"], derived["attack"], derived["hp"]) == (2, 4, 1)


@given(st.lists(st.builds(Modifier, speeds, speeds, st.just(1)), max_size=6), st.randoms())
def test_the_order_of_the_sources_does_not_matter(modifiers, random):
    assert RULES.derive(BASE, modifiers) == RULES.derive(BASE, random.sample(modifiers, len(modifiers)))
    assert RULES.derive(BASE, modifiers) == RULES.derive(BASE, modifiers, unmodified=RULES.derive(BASE))
