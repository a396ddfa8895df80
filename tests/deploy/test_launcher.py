"""run.py, with pip's part played by the test. .ci/check-checkout runs it with the real pip."""

import os
import runpy
import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
NO_WHEEL = "ERROR: No matching distribution found for {}\n"
OFFLINE = "WARNING: Retrying (Retry(total=0)) after connection broken by 'NewConnectionError'\n"


class Checkout:
    def __init__(self, folder, monkeypatch):
        (folder / "cli" / "gridhold_cli").mkdir(parents=True)
        for name in ("run.py", "pyproject.toml", "constraints.txt"):
            shutil.copy(ROOT / name, folder)
        self.folder, self.venv, self.installs, self.errors = folder.resolve(), folder.resolve() / ".venv", [], {}
        self.packages = Path(sysconfig.get_path("purelib", "venv", {"base": self.venv}))
        self.install = runpy.run_path(str(folder / "run.py"))["install"]
        call = subprocess.call
        monkeypatch.setattr(subprocess, "run", self._pip)
        monkeypatch.setattr(subprocess, "call", lambda it, **more: self._venv() if "venv" in it else call(it, **more))

    def _venv(self):
        venv.create(self.venv, clear=True, symlinks=os.name != "nt")
        (self.packages / "pip.py").touch()
        return 0

    def _pip(self, command, **_):
        self.installs.append(command[-1])
        if not (error := self.errors.get(command[-1], "")):
            (self.packages / "_gridhold.pth").write_text(str(self.folder / "cli"), encoding="utf-8")
        return subprocess.CompletedProcess(command, int(bool(error)), stderr=error)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    return Checkout(tmp_path / "내 폴더", monkeypatch)


def test_it_installs_once_with_paths_that_any_locale_can_read(checkout):
    checkout.install()
    checkout.install()
    assert len(checkout.installs) == 1
    assert (checkout.packages / "_gridhold.pth").read_bytes().isascii()


def test_it_installs_again_when_python_no_longer_finds_the_packages(checkout):
    checkout.install()
    shutil.rmtree(checkout.packages)
    checkout.install()
    assert len(checkout.installs) == 2


def test_it_does_without_a_driver_that_has_no_wheel(checkout, capsys):
    checkout.errors = {".[test,postgres]": NO_WHEEL.format("psycopg-binary==3.3")}
    checkout.install()
    checkout.install()
    assert checkout.installs == [".[test,postgres]", ".[test]"]
    assert "PostgreSQL's driver" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (NO_WHEEL.format("pygame-ce>=2.5.6"), "no ready-made pygame-ce for Python 3."),
        (OFFLINE + NO_WHEEL.format("hatchling"), "Check the connection"),
        ("OSError: [Errno 28] No space left on device\n", "the reason that pip gives"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_the_way_open_for_another_python(checkout, output, cause):
    checkout.errors = dict.fromkeys([".[test,postgres]", ".[test]"], output)
    with pytest.raises(SystemExit) as failure:
        checkout.install()
    assert output in failure.value.code and cause in failure.value.code
    assert ("connection" in failure.value.code) == ("connection" in cause)
    assert not checkout.venv.exists()
