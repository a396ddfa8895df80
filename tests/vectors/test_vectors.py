import json
import shutil
import subprocess

import pytest

from tests.vectors.playing import FOLDER, answers

FILES = {path.stem: json.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.json"))}


@pytest.mark.parametrize(("name", "title"), [(name, title) for name, cases in FILES.items() for title in cases])
def test_the_python_client_passes(name, title):
    steps = FILES[name][title]
    assert answers(name, steps) == [step.get("expect") for step in steps]


def test_the_page_passes_them_and_its_own_unit_tests():
    node = shutil.which("node") or pytest.skip("needs node on the PATH")
    tests = sorted((FOLDER.parent / "page" / "unit").glob("*.test.js"))
    done = subprocess.run([node, "--test", *tests], capture_output=True, encoding="utf-8", check=False, timeout=300)
    assert tests and done.returncode == 0, done.stdout + done.stderr
