"""Rewrites the shipped sprites, tilesets and sounds. The maps are edited in Tiled, and are left alone."""

from pathlib import Path

import pygame

from art.scenery import scenery
from art.sounds import sounds, write_wav
from art.sprites import sprites

ROOT = Path(__file__).resolve().parent.parent
STARTER = ROOT / "server" / "gridhold_server" / "starter"
SOUNDS = ROOT / "client" / "gridhold_client" / "window" / "sounds"


def main() -> None:
    for folder in (STARTER / "art", STARTER / "maps", SOUNDS):
        folder.mkdir(parents=True, exist_ok=True)
    for name, image in sprites().items():
        pygame.image.save(image, STARTER / "art" / f"{name}.png")
    for tileset in scenery().tilesets:
        pygame.image.save(tileset.image(), STARTER / "maps" / f"{tileset.name}.png")
        (STARTER / "maps" / f"{tileset.name}.tsx").write_text(tileset.tsx(), encoding="utf-8", newline="\n")
    for name, (samples, peak) in sounds().items():
        write_wav(SOUNDS / f"{name}.wav", samples, peak)


if __name__ == "__main__":
    main()
