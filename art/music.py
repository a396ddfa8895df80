"""The starter's four pieces. A tune is bars of `note:length`, in eighths, over one chord a bar."""

import math
import subprocess
import tempfile
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from art.paint import chance
from art.sounds import RATE_HZ, Samples, write_wav

_SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}


class Voice(NamedTuple):
    harmonics: tuple[float, ...]
    attack_seconds: float
    decay_per_second: float
    vibrato: float = 0


FLUTE = Voice((1, 0.28, 0.1, 0.03), 0.04, 0.5, 0.004)
REED = Voice((1, 0.1, 0.45, 0.08, 0.22, 0.04, 0.08), 0.015, 0.9, 0.003)
BELL = Voice((1, 0.05, 0.2, 0, 0.08), 0.004, 1.6)
HARP = Voice((1, 0.4, 0.18, 0.08), 0.004, 5)
BASS = Voice((1, 0.5, 0.2), 0.012, 1.8)


class Piece(NamedTuple):
    eighth_seconds: float
    lead: Voice
    tune: str
    chords: str  # in lower case, minor
    figure: str  # for each eighth, which note of the chord the harp plays: root, third, fifth, octave or tenth
    bass: str  # the same, two octaves down
    drums: str = ""  # "o" is low and "x" is high


PIECES = {
    "town": Piece(
        0.27, FLUTE,
        "b4:3 d5:1 g5:2 | e5:3 d5:1 c5:2 | b4:2 a4:1 b4:1 d5:2 | a4:6 | g4:3 b4:1 e5:2 | e5:2 g5:2 e5:2"
        "| d5:2 c5:1 b4:1 a4:2 | g4:5 -:1 | e5:3 f#5:1 g5:2 | d5:3 b4:1 g4:2 | c5:2 e5:2 a5:2 | f#5:4 d5:2"
        "| g5:3 f#5:1 e5:2 | d5:2 b4:2 f#4:2 | g4:2 c5:2 e5:2 | d5:5 -:1 | b4:3 d5:1 g5:2 | e5:2 a5:1 g5:1 e5:2"
        "| d5:3 b4:1 g4:2 | a4:2 c5:2 e5:2 | d5:2 g5:2 b4:2 | a4:3 b4:1 a4:2 | g4:6 | -:6",
        "G C G D e C D G C G a D e b C D G C G a G D G G", "023132", "0.....",
    ),
    "wilds": Piece(
        0.24, FLUTE,
        "d5:3 a4:1 d5:2 e5:2 | f5:3 e5:1 c5:4 | d5:2 b4:2 g4:2 b4:2 | a4:7 -:1 | f5:3 g5:1 a5:2 f5:2"
        "| g5:3 e5:1 c5:2 e5:2 | d5:2 g5:2 d5:1 c5:1 b4:2 | d5:7 -:1 | a5:4 g5:1 f5:1 e5:2 | e5:3 g5:1 e5:2 c5:2"
        "| d5:2 f5:2 a5:3 g5:1 | e5:7 -:1 | f5:2 c5:2 a4:2 c5:2 | b4:2 d5:2 g5:4 | e5:2 c5:1 d5:1 e5:2 a4:2 | d5:8"
        "| -:4 a4:2 d5:2 | c5:6 -:2 | -:4 b4:2 d5:2 | a4:6 -:2",
        "d F G d F C G d F C d a F G a d d F G d", "02324232", "0..0..2.", "o..o..x.",
    ),
    "depths": Piece(
        0.42, BELL,
        "e5:4 a4:4 | c5:3 b4:1 a4:4 | f5:4 d5:2 a4:2 | g#4:4 b4:4 | a4:2 c5:2 e5:2 a5:2 | f5:6 e5:2"
        "| d5:3 f5:1 bb4:4 | b4:4 g#4:4 | a4:8 | -:2 c5:2 f5:2 c5:2 | d5:4 a4:2 f4:2 | e4:8",
        "a F d E a F Bb E a F d E", "0.2.1.2.", "0.......", "o.......",
    ),
    "battle": Piece(
        0.175, REED,
        "e5:3 b4:1 e5:1 f#5:1 g5:2 | f#5:1 e5:1 d5:1 e5:3 b4:2 | c5:3 e5:1 g5:2 e5:2 | f#5:3 d5:1 a4:4"
        "| e5:3 b4:1 e5:1 f#5:1 g5:2 | a5:2 g5:1 f#5:1 g5:2 b5:2 | a5:3 e5:1 c5:2 e5:2 | d#5:4 f#5:3 -:1"
        "| g5:6 e5:2 | a5:6 f#5:2 | b5:3 g5:3 e5:2 | g5:2 f#5:2 e5:2 b4:2 | c5:1 e5:1 a5:2 g5:2 e5:2"
        "| e5:1 g5:1 c6:2 b5:2 g5:2 | f#5:3 d#5:3 b4:2 | f#5:2 a5:2 f#5:2 d#5:2"
        "| e5:4 -:4 | -:4 e4:1 g4:1 b4:2 | c5:4 -:4 | b4:2 d#5:2 f#5:2 -:2",
        "e e C D e e a B C D e e a C B B e e C B", "03230323", "00.00.20", "o.xo.oxx",
    ),
}  # fmt: skip


def _pitch(name: str) -> int:
    """In semitones above C."""
    return _SEMITONES[name[0].lower()] + name[1:].count("#") - name[1:].count("b")


@cache
def _note(voice: Voice, pitch: int, seconds: float) -> Samples:
    step, phase, samples = math.tau * 440 * 2 ** ((pitch - 57) / 12) / RATE_HZ, 0.0, []
    for index in range(int(seconds * RATE_HZ)):
        at = index / RATE_HZ
        phase += step * (1 + voice.vibrato * min(at * 3, 1) * math.sin(at * 33))
        level = min(at / voice.attack_seconds, 1, (seconds - at) / 0.06) * math.exp(-voice.decay_per_second * at)
        samples.append(level * sum(part * math.sin(phase * n) for n, part in enumerate(voice.harmonics, 1)))
    return samples


@cache
def _drum(low: bool) -> Samples:
    times = [index / RATE_HZ for index in range(RATE_HZ // 5)]
    if low:
        return [math.sin(math.tau * (55 * at + 3 * (1 - math.exp(-30 * at)))) * math.exp(-26 * at) for at in times]
    return [(chance(index) - 0.5) * math.exp(-45 * at) for index, at in enumerate(times)]


def _score(piece: Piece) -> Iterator[tuple[int, Samples, float]]:
    """Each note's eighth, sound and loudness."""
    eighths = len(piece.figure)
    for bar, (notes, chord) in enumerate(zip(piece.tune.split("|"), piece.chords.split(), strict=True)):
        at = first = bar * eighths
        for name, length in (note.split(":") for note in notes.split()):
            if name != "-":
                pitch = _pitch(name[:-1]) + 12 * int(name[-1])
                yield at, _note(piece.lead, pitch, int(length) * piece.eighth_seconds), 0.5
            at += int(length)
        assert at == first + eighths, f"bar {bar + 1} is not full"
        root, third = 41 + (_pitch(chord) - 5) % 12, 3 if chord.islower() else 4
        tones = [root + up for up in (0, third, 7, 12, 12 + third)]
        for at, (harp, bass, drum) in enumerate(
            zip(piece.figure, piece.bass, piece.drums or "." * eighths, strict=True), first
        ):
            if harp != ".":
                yield at, _note(HARP, tones[int(harp)], 0.8), 0.22
            if bass != ".":
                held = eighths / (eighths - piece.bass.count("."))
                yield at, _note(BASS, tones[int(bass)] - 12, held * piece.eighth_seconds), 0.3
            if drum != ".":
                yield at, _drum(drum == "o"), 0.4


def render(piece: Piece) -> Samples:
    """It fades in its last moment, where an MP3 that loops has a gap."""
    eighth = round(piece.eighth_seconds * RATE_HZ)
    mixed = [0.0] * (eighth * len(piece.figure) * len(piece.chords.split()))
    for at, note, loudness in _score(piece):
        for index, sample in enumerate(note[: len(mixed) - at * eighth], at * eighth):
            mixed[index] += sample * loudness
    echo = eighth * 3 // 2
    for index in range(echo, len(mixed)):
        mixed[index] += 0.2 * mixed[index - echo]
    return [sample * min((len(mixed) - index) / 2000, 1) for index, sample in enumerate(mixed)]


def write_mp3(path: Path, piece: Piece) -> None:
    """With SoX. MP3 is the format that every phone's browser plays."""
    with tempfile.TemporaryDirectory() as folder:
        write_wav(plain := Path(folder) / "piece.wav", render(piece), 0.6)
        subprocess.run(["sox", "-R", plain, "-C", "32", path], check=True)
