import gc
import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import settings

# Many containers set this, and then each of some hundred child processes would compile the engine anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# Under nohup or a shell's &, child processes would go on ignoring the signals that tests send them.
for number in signal.Signals:
    if number.name in ("SIGHUP", "SIGINT") and signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    """Or a sixth of the run goes on walking the modules and the tests themselves."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture(scope="session")
def shared_dir():
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("needs the public test data in ../shared/data, beside the checkout")
    return folder


@pytest.fixture
def starter_loaded_once(monkeypatch):
    """For commands run in this process, each of which would load the starter world again."""
    from gridhold_server.content import loader
    from gridhold_server.testing.stage import loader_for

    real = loader.settled_loader
    monkeypatch.setattr(
        loader, "settled_loader", lambda path, problems: real(path, problems) if path else loader_for(loader.STARTER)
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything that a test can need, so there a skip means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr[2]}"
    return report


@pytest.fixture(autouse=True)
def own_folders(tmp_path_factory, monkeypatch):
    """No test touches the user's saved games or cache, or is steered by their settings."""
    for name in [name for name in os.environ if name.startswith("GRIDHOLD_")]:
        monkeypatch.delenv(name)
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("GRIDHOLD_DATA", str(home / "data"))
    monkeypatch.setenv("GRIDHOLD_CACHE", str(home / "cache"))
