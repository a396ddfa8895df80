"""Taking up the operator's certificate when its files change."""

import asyncio
import logging
from pathlib import Path

from gridhold_server.net import tls
from gridhold_server.net.listener import Listener
from gridhold_shared.errors import GridholdError

log = logging.getLogger("gridhold")

LOOK_SECONDS = 2.0


async def follow_renewals(listener: Listener, certificate: Path, key: Path | None) -> None:
    """Players who are connected stay so. It compares contents, as renewing tools swap links and keep dates."""

    def read() -> list[bytes]:
        return [path.read_bytes() for path in (certificate, key) if path]

    in_use, refused, complained = read(), None, False
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        files = None
        try:
            files = await asyncio.to_thread(read)
            if files != in_use:
                listener.tls, in_use = await asyncio.to_thread(tls.server_context, certificate, key), files
                log.info("Took up the renewed certificate in %s", certificate)
            refused, complained = None, False
        except (OSError, GridholdError) as error:
            found = (files, str(error))
            if found == refused and not complained:  # at first, one file of the two may be yet to come
                log.warning("The old certificate stays in use. %s", error)
            refused, complained = found, found == refused
