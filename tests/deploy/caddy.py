"""The Caddyfile in deploy/, run by a real Caddy on loopback, with an authority of its own that nothing else trusts."""

import asyncio
import os
import shutil
import ssl
import subprocess
from contextlib import asynccontextmanager
from pathlib import Path

import pytest

from tests.processes import free_port

CADDYFILE = Path(__file__).resolve().parents[2] / "deploy" / "Caddyfile"
KEPT_TO_ITSELF = """{{
    admin off
    local_certs
    skip_install_trust
    ocsp_stapling off
    auto_https disable_redirects
    default_bind 127.0.0.1
    http_port {}
    servers {{
        protocols h1 h2
    }}
}}
"""


@asynccontextmanager
async def caddy(folder, domain, game):
    """`domain` is a name and port that lead to loopback. Gives a TLS context that trusts this Caddy alone."""
    if not shutil.which("caddy"):
        pytest.skip("needs caddy")
    config, log = folder / "Caddyfile", folder / "caddy.log"
    config.write_text(KEPT_TO_ITSELF.format(free_port()) + CADDYFILE.read_text())
    env = {"PATH": os.environ["PATH"], "DOMAIN": domain, "GAME": game}
    env |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with log.open("wb") as output, subprocess.Popen(["caddy", "run", "--config", config], env=env, stderr=output) as it:
        try:
            async with asyncio.timeout(60):
                while "releasing lock" not in log.read_text():  # after it has made the certificate
                    assert it.poll() is None, log.read_text()
                    await asyncio.sleep(0.02)
                trusting = ssl.create_default_context(cafile=folder / "caddy/pki/authorities/local/root.crt")
                while not await _answers(domain, trusting):
                    await asyncio.sleep(0.02)
            yield trusting
        finally:
            it.kill()


async def _answers(domain, trusting):
    name, _, port = domain.partition(":")
    try:
        _, writer = await asyncio.open_connection("127.0.0.1", int(port), ssl=trusting, server_hostname=name)
    except OSError:
        return False
    writer.transport.abort()
    return True
