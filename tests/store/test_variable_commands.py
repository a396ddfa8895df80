import json

import pytest

from gridhold_server.model.ledger import WORLD, VariableSet, bag_of, variables_of
from gridhold_shared.errors import GridholdError
from tests.store.marks import on_sqlite

pytestmark = pytest.mark.usefixtures("starter_loaded_once")


@pytest.mark.parametrize("whose", [[], ["--player", "ANN"], ["--zone", "Town"]])
def test_a_variable_is_set_listed_and_unset(run, store, ann, whose):
    store.bulletins.poll()  # the first prunes by the test's clock
    for name, *value in ("debt", "-5"), ("war", "True"), ("왕", "세종 [b]"), ("code", "007", "--text"), ("gone", "1"):
        assert "it is new" in run("admin", "set", name, *value, *whose).output
    assert "it was 1" in run("admin", "unset", "gone", *whose).output
    listed = json.loads(run("admin", "variables", "--json", *whose).stdout)
    assert listed == {"code": "007", "debt": -5, "war": True, "왕": "세종 [b]"}
    assert 'war = true\n왕 = "세종 [b]"' in run("admin", "variables", *whose).output
    assert [it.fields["name"] for it in store.bulletins.poll() if it.kind == "variable"][-2:] == ["gone", "gone"]


def test_a_claim_shows_its_winner_and_can_be_freed(run, store, ann):
    bob, _ = store.accounts.create_guest("Bob")
    store.lasting.claim("first", ann)
    assert json.loads(run("admin", "variables", "--claims", "--json").stdout)["first"].lower() == "ann"
    run("admin", "unset", "first", "--claims")
    assert store.lasting.claim("first", bob.id)


@on_sqlite
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["set", "x", "1", "--zone", "twon"], "no zone 'twon'. Did you mean 'town'"),
        (["set", "x", "1", "--player", "nobody"], "no account named"),
        (["set", "x", "1", "--player", "ann", "--zone", "town"], "Give one of"),
        (["set", "class:", "knight", "--player", "ann"], "without ':'"),
        (["set", "x", "9" * 20], "a variable holds"),
        (["set", "x", "two\nlines"], "a variable holds"),
        (["unset", "quets", "--player", "ann"], "Did you mean 'quest'"),
        (["unset", "open:gate", "--zone", "town"], "There is no"),
    ],
)
def test_a_mistake_changes_nothing(run, store, commit, ann, arguments, words):
    commit(VariableSet(bag_of(ann), "quest", 1), VariableSet(variables_of("town"), "open:gate", True))
    with pytest.raises(GridholdError, match=words):
        run("admin", *arguments)
    assert store.ledger.contents(bag_of(ann)).variables == {"quest": 1}
    assert store.ledger.contents(variables_of("town")).variables == {"open:gate": True}
    assert store.ledger.contents(WORLD).variables == {}
