"""The files in sounds/: effects and music, of which a world's own replace the starter's by name."""

import hashlib
import io
from functools import lru_cache
from pathlib import Path

from tinytag import TinyTag, TinyTagException

from gridhold_server.content.folder import SOUND_ENDINGS, Folder
from gridhold_server.content.problems import Problems
from gridhold_shared.messages import SoundInfo

MAX_BYTES = 16 * 2**20
MAX_SECONDS = 600  # a client holds a whole piece, decoded, so that two can be heard at once
LONG_SECONDS = 10


def sound_files(folder: Folder, problems: Problems) -> dict[str, Path]:
    """Packs often hold each sound in several formats. The one that most browsers play is taken."""
    return {
        name: path
        for ending in reversed(SOUND_ENDINGS)
        for name, path in folder.by_name(folder.files("sounds", ending), problems).items()
    }


def read_sounds(folders: list[Folder], problems: Problems, assets: dict[str, bytes]) -> dict[str, SoundInfo]:
    """Adds them to `assets`. One that cannot be played is reported and left out."""
    sounds = {}
    for folder in folders:
        for name, path in sound_files(folder, problems).items():
            try:
                if (size := path.stat().st_size) > MAX_BYTES:
                    raise ValueError(f"It has {size / 2**20:.1f} MiB, and a sound may have {MAX_BYTES >> 20}.")
                sounds[name] = _describe(data := path.read_bytes())
                assets[sounds[name].hash] = data
            except ValueError as error:
                problems.warn(folder.shown(path), "", f"This sound is left out. {error}")
    return sounds


@lru_cache(maxsize=32)  # the starter's are in every world
def _describe(data: bytes) -> SoundInfo:
    try:
        tag = TinyTag.get(file_obj=io.BytesIO(data), tags=False)
    except TinyTagException:
        tag = None
    if not (tag and tag.duration and (tag.mime_type or "").startswith(("audio/mpeg", "audio/ogg", "audio/wav"))):
        raise ValueError("It is not an OGG, MP3 or WAV file, or it is empty or damaged.")
    if tag.mime_type and tag.mime_type.startswith("audio/wav"):
        if not _is_plain_wav(tag.mime_type, tag.bitdepth):
            raise ValueError("The window or a browser cannot play this sort of WAV. Save it as 16-bit PCM, or as MP3.")
        if tag.duration * (tag.bitrate or 0) * 1000 / 8 > len(data):
            raise ValueError("It is shorter than its header says, as after a broken download. Copy or save it again.")
    if tag.duration > MAX_SECONDS:
        raise ValueError(f"It lasts {tag.duration:.0f} seconds, and a sound may last {MAX_SECONDS}.")
    return SoundInfo(hash=hashlib.sha256(data).hexdigest(), size=len(data), long=tag.duration > LONG_SECONDS)


def _is_plain_wav(mime_type: str, bits: int | None) -> bool:
    """Integers, floats, A-law or mu-law. Browsers have no ADPCM, and SDL has no GSM and no 64 bits."""
    return mime_type.partition("codecs=")[2].strip('"') in ("1", "3", "6", "7") and (bits or 0) <= 32
