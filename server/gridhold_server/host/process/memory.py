"""Garbage collection in a server. The tick makes many objects but hardly any cycles; a world is made of them."""

import gc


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
