"""`gridhold play` on an X server, worked by real key presses and clicks, and watched by another player."""

import asyncio
import io
import os
import shutil
import subprocess

import pygame
import pytest

from gridhold_client import Client
from gridhold_client.window.ui.palette import GOLD, RED
from gridhold_client.window.world.camera import Camera
from gridhold_shared import events as op
from gridhold_shared.messages import ChatLine
from tests.processes import GRIDHOLD, ServerProcess

SIZE = (960, 600)  # the window fills a screen this small
HEALTH_BAR = (40, 50, 1, 1)
CHAT_CARET = (0, 560, 40, 40)


class Desktop:
    def __init__(self, number):
        self.env = os.environ | {"DISPLAY": f":{number}", "SDL_VIDEODRIVER": "x11"}

    async def run(self, *command):
        options = {"env": self.env, "capture_output": True, "check": True, "timeout": 30}
        return (await asyncio.to_thread(subprocess.run, [str(word) for word in command], **options)).stdout

    async def wait_for_colour(self, area, colour):
        async with asyncio.timeout(30):
            while True:
                screen = pygame.image.load(io.BytesIO(await self.run("import", "-window", "root", "bmp:-")))
                if pygame.mask.from_threshold(screen.subsurface(area), colour, (1, 1, 1)).count():
                    return


@pytest.fixture
def desktop():
    if not all(map(shutil.which, ("Xvfb", "xdotool", "import"))):
        pytest.skip("needs Xvfb, xdotool and ImageMagick")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "{}x{}x24".format(*SIZE)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        yield Desktop(int(xvfb.stdout.readline()))
        xvfb.terminate()


def named(client, name):
    return [thing for thing in client.mirror.things.values() if thing.name == name]


async def test_another_player_sees_a_lagging_window_walk_attack_and_chat(desktop):
    async with ServerProcess() as server, Client(server.url) as friend:
        await friend.join_as_guest("friend")
        heard, attackers = [], []
        friend.hooks.append(heard.append)
        friend.mirror.listeners.append(
            lambda code, thing, _: (
                code == op.ATTACK and thing.kind.category == "player" and attackers.append(thing.name)
            )
        )
        command = [*GRIDHOLD, "play", server.url, "--name", "미나", "--lag", "150", "--jitter", "40"]
        with subprocess.Popen(command, env=desktop.env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as window:
            try:
                await desktop.wait_for_colour(HEALTH_BAR, RED)
                [mina] = await friend.until(lambda: named(friend, "미나"), timeout_s=20)
                start, camera = mina.cell, Camera()
                camera.look_at(start, SIZE, friend.mirror.grid)
                goal = start[0], start[1] + 2
                await desktop.run("xdotool", "mousemove", *camera.to_screen(*goal), "click", 1)
                await friend.until(lambda: mina.cell == goal, timeout_s=20)
                await desktop.run("xdotool", "sleep", 0.3, "key", "s")  # once the last step is over
                await friend.until(lambda: mina.y > goal[1], timeout_s=20)
                await desktop.run("xdotool", "key", "j")
                await friend.until(lambda: attackers, timeout_s=20)
                await desktop.run("xdotool", "key", "Return")
                await desktop.wait_for_colour(CHAT_CARET, GOLD)  # until then, keys are not text
                cell = mina.cell
                await desktop.run("xdotool", "key", *"wasd", "Return")
                said = ChatLine(channel="nearby", sender="미나", text="wasd")
                await friend.until(lambda: said in heard, timeout_s=20)
                assert (mina.x, mina.cell, set(attackers)) == (goal[0], cell, {"미나"})
            finally:
                window.terminate()  # which SDL turns into a request to close
            assert (window.wait(20), window.stdout.read()) == (0, b"")
