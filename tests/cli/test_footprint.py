"""What a server has no use for stays out of its memory."""

import subprocess
import sys

STARTING = """
import sys
import babel.localedata
import gridhold_cli.main, gridhold_server.host.process.signals
from gridhold_client.page_files import page_files
from gridhold_server.content.loader import load_world

babel.localedata.load = lambda name, *_: sys.exit(f"Babel's data for {name} was loaded")
page_files(), load_world()
print(*{"gridhold_client.client", "gridhold_server.recording", "pygame", "segno"} & sys.modules.keys())
"""


def test_a_server_loads_no_client_recorder_or_locale_data():
    result = subprocess.run([sys.executable, "-c", STARTING], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr, result.stdout.strip()) == (0, "", "")
