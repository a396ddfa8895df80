"""Worlds, tests and programs that follow the release's docs run unchanged."""

import hashlib
import json
import shutil
import subprocess
import sys

import pytest

from tests.processes import PYTEST, ServerProcess, gridhold_here
from tests.release.evidence import RELEASE, copy_world

TESTS_IN = {"small": 2, "starter": 20, "first-monster": 4, "first-quest": 4, "both-tutorials": 6, "reference": 9}


def python(*arguments, folder):
    command = [sys.executable, "-X", "utf8", *arguments]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("name", TESTS_IN)
def test_a_world_passes_its_check_and_its_tests(name, tmp_path):
    assert json.loads(gridhold_here("check", copy_world(name, tmp_path), "--json"))["errors"] == []
    assert f"\n{TESTS_IN[name]} passed" in python(*PYTEST, name, folder=tmp_path)


async def test_the_programs_run(tmp_path):
    programs = shutil.copytree(RELEASE / "programs", tmp_path / "programs")
    python("find_path.py", folder=programs)
    async with ServerProcess(copy_world("starter", tmp_path)) as server:
        assert python("stroll.py", f"localhost:{server.port}", folder=programs).startswith("scout is in field at (")


def test_the_evidence_is_as_the_release_left_it():
    litter = {"__pycache__", ".pytest_cache", ".DS_Store"}
    files = [
        path for path in RELEASE.rglob("*") if path.is_file() and not litter & set(path.relative_to(RELEASE).parts)
    ]
    digest = hashlib.sha256(b"".join(sorted(hashlib.sha256(path.read_bytes()).digest() for path in files))).hexdigest()
    assert digest[:16] == "e5d933e3214bd9b8", "Undo the change: see README.md."
