"""Sound effects: sliding tones and filtered noise, as 16-bit mono samples."""

import math
import struct
import wave
from itertools import zip_longest
from pathlib import Path

from art.paint import chance

RATE_HZ = 22050
Samples = list[float]


def _envelope(index: int, count: int) -> float:
    """A short attack and a decay to nothing, so that neither end clicks."""
    return min(1, index / 60) * (1 - index / count) ** 2


def _tone(start_hz: float, end_hz: float, seconds: float, bite: float = 0.2) -> Samples:
    count, phase, samples = int(seconds * RATE_HZ), 0.0, []
    for index in range(count):
        phase += math.tau * (start_hz + (end_hz - start_hz) * index / count) / RATE_HZ
        samples.append((math.sin(phase) + bite * math.sin(3 * phase)) * _envelope(index, count))
    return samples


def _noise(start_brightness: float, end_brightness: float, seconds: float) -> Samples:
    count, level, samples = int(seconds * RATE_HZ), 0.0, []
    for index in range(count):
        brightness = start_brightness + (end_brightness - start_brightness) * index / count
        level += (chance(index) * 2 - 1 - level) * brightness
        samples.append(level / math.sqrt(brightness) * _envelope(index, count))
    return samples


def _mix(*parts: Samples) -> Samples:
    return [sum(values) for values in zip_longest(*parts, fillvalue=0.0)]


def _notes(gap_seconds: float, ring_seconds: float, *pitches_hz: float) -> Samples:
    gap = [0.0] * int(gap_seconds * RATE_HZ)
    return _mix(*(gap * index + _tone(hz, hz, ring_seconds) for index, hz in enumerate(pitches_hz)))


def sounds() -> dict[str, tuple[Samples, float]]:
    """Each sound with its peak level. Those heard most often are the quietest."""
    return {
        "swing": (_noise(0.04, 0.6, 0.14), 0.22),
        "hit": (_mix(_tone(220, 60, 0.11), _noise(0.6, 0.1, 0.07)), 0.4),
        "hurt": (_mix(_tone(330, 110, 0.2, bite=0.6), _noise(0.3, 0.1, 0.08)), 0.45),
        "shoot": (_mix(_tone(900, 260, 0.11), _noise(0.8, 0.4, 0.04)), 0.25),
        "death": (_mix(_notes(0.08, 0.2, 311, 247, 185, 123), _noise(0.2, 0.02, 0.4)), 0.4),
        "jump": (_tone(240, 720, 0.16), 0.25),
        "pickup": (_notes(0.05, 0.12, 523, 784), 0.3),
        "coin": (_notes(0.05, 0.2, 1175, 1760), 0.25),
        "level": (_notes(0.09, 0.45, 392, 523, 659, 784, 1047), 0.45),
        "portal": (_mix(_tone(180, 900, 0.6), _tone(274, 1340, 0.6), _noise(0.02, 0.2, 0.6)), 0.35),
        "warning": (_notes(0.14, 0.16, 466, 466), 0.35),
        "blast": (_mix(_tone(110, 30, 0.45), _noise(0.25, 0.01, 0.55)), 0.55),
        "chat": (_notes(0.05, 0.08, 880, 1109), 0.16),
        "click": (_tone(1200, 800, 0.03), 0.18),
    }


def write_wav(path: Path, samples: Samples, peak: float) -> None:
    scale = 32767 * peak / max(map(abs, samples))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        file.writeframes(struct.pack(f"{len(samples)}h", *(round(sample * scale) for sample in samples)))
