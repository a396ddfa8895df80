import pytest

from gridhold_server.store import data_dir, default_url, open_store
from gridhold_server.store.location import parse_url
from gridhold_shared.errors import GridholdError


def test_a_worlds_id_selects_its_file_under_a_folder_of_any_name(tmp_path, monkeypatch):
    monkeypatch.setenv("GRIDHOLD_DATA", str(tmp_path / "내 게임 100%41 #1"))
    with open_store(default_url("meadow"), world_id="meadow", serving=True) as store:
        assert store.description == str(tmp_path / "내 게임 100%41 #1" / "meadow" / "game.db")
    assert (data_dir("meadow") / "game.db").is_file()


@pytest.mark.parametrize(
    "text",
    [
        "game.db",
        "sqlite://game.db",
        "mysql://me:secret@db.invalid/game",
        "postgresql://me:secret/game",
        "postgresql://me:top@secret@db.invalid/game",
        "postgresql//me:secret@db.invalid/game",
    ],
)
def test_a_bad_url_is_refused_without_being_repeated(text):
    with pytest.raises(GridholdError, match=r"[Ww]rite") as caught:
        parse_url(text)
    assert "secret" not in str(caught.value)
