import pytest

from gridhold_server.content import code
from gridhold_server.content.loader import load_world
from gridhold_server.content.problems import ContentError
from tests.worlds import write_world


def test_a_file_that_never_finishes_loading_is_named_with_its_line(tmp_path, monkeypatch):
    monkeypatch.setattr(code, "MAX_IMPORT_SECONDS", 1)
    with pytest.raises(ContentError, match=r"brains/spin.py: line [23]: .*still running"):
        load_world(write_world(tmp_path, {"brains/spin.py": "count = 0\nwhile True:\n    count += 1"}))
