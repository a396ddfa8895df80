"""Garbage collection in a server. The tick makes many objects but hardly any cycles; a world is made of them."""

import gc

FEW_PLAYERS = 50
MAX_PUT_OFF = 10


def settle() -> None:
    """Takes all that exists out of the collector's sight, as it would only walk the world in vain."""
    gc.set_threshold(50_000, 20, 20)
    gc.collect()
    gc.freeze()


def sweep() -> None:
    """Frees the zones, worlds and modules that were dropped, which may be out of its sight."""
    settled = gc.get_freeze_count()
    gc.unfreeze()
    gc.collect()
    if settled:
        gc.freeze()


class Sweeper:
    """A sweep stops the game while it walks all that lives, so with many players it waits for a quiet moment."""

    def __init__(self) -> None:
        self._put_off = 0

    def tick(self, players: int, *, has_new_garbage: bool) -> None:
        self._put_off += has_new_garbage
        if self._put_off and (players <= FEW_PLAYERS or self._put_off > MAX_PUT_OFF):
            self._put_off = 0
            sweep()
        elif has_new_garbage:
            gc.freeze()  # or the next small collection would walk all that a reload has built
