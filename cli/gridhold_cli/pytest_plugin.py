"""Adds each test kit's maps and decisions to the report of a failed test. pytest finds it by its entry point."""

import sys
from collections.abc import Generator

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(call: pytest.CallInfo[None]) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    testing = sys.modules.get("gridhold_server.testing")  # not imported here, to cost other projects' tests nothing
    if testing and report.failed and call.excinfo:
        in_reach = (value for entry in call.excinfo.traceback for value in entry.locals.values())
        actors = testing.ScriptedPlayer, testing.WatchedMonster
        held = [value.scene if isinstance(value, actors) and hasattr(value, "body") else value for value in in_reach]
        # One may have failed while it was being built.
        games = dict.fromkeys(it for it in held if isinstance(it, testing.Playtest) and hasattr(it, "server"))
        scenes = dict.fromkeys(it for it in held if isinstance(it, testing.ZoneView) and hasattr(it, "zone"))
        shown = [scene for game in games for scene in game.scenes.values() if scene.players]
        for kit in (*games, *(scene for scene in scenes if scene not in shown)):
            report.sections.append(("Scenario" if isinstance(kit, testing.Scenario) else "Playtest", kit.report()))
    return report
