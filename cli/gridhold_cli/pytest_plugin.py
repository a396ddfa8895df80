"""Adds each Scenario's map and decisions to the report of a failed test. pytest finds it by its entry point."""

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
        held = (value.scene if isinstance(value, actors) else value for value in in_reach)
        for scene in dict.fromkeys(value for value in held if isinstance(value, testing.Scenario)):
            if hasattr(scene, "history"):  # it may have failed while it was being built
                report.sections.append(("Scenario", scene.report()))
    return report
