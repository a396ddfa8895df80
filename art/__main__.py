"""Rewrites the shipped sprites, tilesets, sounds and music. The maps are edited in Tiled, and are left alone."""

from pathlib import Path

import pygame

from art.cover import cover, icon
from art.music import PIECES, write_mp3
from art.scenery import scenery
from art.sounds import sounds, write_wav
from art.sprites import sprites

ROOT = Path(__file__).resolve().parent.parent
STARTER = ROOT / "server" / "gridhold_server" / "starter"
SOUNDS = STARTER / "sounds"


def main() -> None:
    for folder in (STARTER / "art", STARTER / "maps", SOUNDS):
        folder.mkdir(parents=True, exist_ok=True)
    for name, image in (sprites() | {"world_cover": cover(), "world_icon": icon()}).items():
        pygame.image.save(image, STARTER / "art" / f"{name}.png")
    for tileset in scenery().tilesets:
        pygame.image.save(tileset.image(), STARTER / "maps" / f"{tileset.name}.png")
        (STARTER / "maps" / f"{tileset.name}.tsx").write_text(tileset.tsx(), encoding="utf-8", newline="\n")
    for name, (samples, peak) in sounds().items():
        write_wav(SOUNDS / f"{name}.wav", samples, peak)
    for name, piece in PIECES.items():
        write_mp3(SOUNDS / f"{name}.mp3", piece)


if __name__ == "__main__":
    main()
