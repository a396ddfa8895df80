"""The protocol page promises to be enough to write a client from."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from gridhold_server.host.process.server import serving
from gridhold_server.host.settings import Settings
from gridhold_shared import events
from gridhold_shared.messages import GoodbyeCode, WireMessage
from gridhold_shared.requests import AnyRequest, Intent, UnknownIntent, UnknownRequest
from tests.worlds import write_world

PAGE = (Path(__file__).parents[1] / "docs/developing/protocol.md").read_text(encoding="utf-8")
REQUESTS = [sort for sort in get_args(AnyRequest) if sort not in (UnknownIntent, UnknownRequest)]


async def test_its_client_joins_and_steps(tmp_path):
    code = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    async with serving(Settings(write_world(tmp_path), port=0)) as server:
        command = [sys.executable, "-c", code, server.url]
        printed = await asyncio.to_thread(subprocess.check_output, command, text=True, timeout=60)
    assert printed.splitlines()[:2] == ["welcome", "scene"]
    assert printed.splitlines()[-1] == "step 1 applied"


@pytest.mark.parametrize("model", [*REQUESTS, *get_args(WireMessage)])
def test_it_lists_exactly_the_keys_of_each_type(model):
    rows = re.findall(rf"^\| `{model.model_fields['type'].default}` \| (.*?) \|", PAGE, re.MULTILINE)
    assert model.model_fields.keys() - {"type", *(Intent.model_fields if issubclass(model, Intent) else ())} in [
        set(re.findall(r"`(\w+)`", row)) for row in rows
    ]


def test_it_lists_each_event_with_its_fields_and_each_goodbye_code():
    rows = re.findall(r"^\| (\d+) \| `(\w+)` \| (.*?) \|", PAGE, re.MULTILINE)
    declared = [(code, it.name, len(it.fields)) for code, it in events.OPS.items() if code > events.LAST_STEP]
    assert [(int(op), name, len(fields.split(","))) for op, name, fields in rows] == declared
    assert all(f"`{code}`" in PAGE.partition("Goodbye codes")[2] for code in get_args(GoodbyeCode))
