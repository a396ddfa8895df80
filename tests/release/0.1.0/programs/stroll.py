import asyncio
import sys

from gridhold_client import Client, travel_to


async def main(url: str) -> None:
    async with Client(url) as client:
        await client.join_as_guest("scout")
        client.chat("Off to the field!")
        if await travel_to(client, "field"):
            print(f"{client.me.name} is in {client.scene.zone} at {client.me.cell}")


asyncio.run(main(sys.argv[1]))
