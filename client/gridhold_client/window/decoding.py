"""A sound's file, decoded for the mixer.

SDL 2 resamples an OGG or MP3 piece by piece, with a click at each seam, but a WAV whole. Only a mixer can decode, and
a process has one, so music of another rate is first made into a WAV by a process whose mixer has that rate.
"""

import io
import os
import subprocess
import sys
from typing import Final

import pygame
from pygame.mixer import Sound
from tinytag import TinyTag, TinyTagException

_TIMEOUT_S: Final = 60
_TO_WAV: Final = """
import io, sys, wave, pygame
rate = int(sys.argv[1])
pygame.mixer.init(rate, -16, 2, allowedchanges=0)
samples = pygame.mixer.Sound(io.BytesIO(sys.stdin.buffer.read()))
with wave.open(sys.stdout.buffer, "wb") as file:
    file.setparams((2, 2, rate, 0, "NONE", ""))
    file.writeframes(samples)
"""


def decode(file: bytes) -> Sound:
    """Raises pygame.error."""
    return Sound(io.BytesIO(file))


def decode_cleanly(file: bytes) -> Sound:
    """It may take a second or two."""
    try:
        rate = TinyTag.get(file_obj=io.BytesIO(file), tags=False).samplerate
        if rate and (mixer := pygame.mixer.get_init()) and mixer[0] % rate and not file.startswith(b"RIFF"):
            quiet = os.environ | {"SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
            command = [sys.executable, "-P", "-c", _TO_WAV, str(rate)]
            done = subprocess.run(command, input=file, env=quiet, capture_output=True, timeout=_TIMEOUT_S, check=True)
            file = done.stdout
    except (TinyTagException, OSError, subprocess.SubprocessError):
        pass  # the mixer will play it as well as it can, or say what is wrong with it
    return decode(file)
