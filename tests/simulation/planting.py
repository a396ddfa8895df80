"""Planting a fault in the engine, and playing until it is found."""

from gridhold_cli.simulation.player import RandomPlayer
from gridhold_cli.simulation.run import Run

SECONDS = (8, 8, 15, 15, 30, 30, *[60] * 12)  # short runs first, as some checkers look only at the end


def first_violation(world, at_least=0):
    runs = (Run(world, seed, 3).play(max(seconds, at_least)) for seed, seconds in enumerate(SECONDS))
    return next((result for result in runs if result.violation), None)


def play_cleanly(world, *, until):
    for seed in range(12):
        assert Run(world, seed, 3).play(40).violation == ""
        if until():
            return


def after(patch, owner, name, extra):
    real = getattr(owner, name)
    patch.setattr(owner, name, lambda *args, **kwargs: (real(*args, **kwargs), extra(*args))[0])


def favour(patch, *names):
    """Makes those pastimes of the players, or faults of the run, ten times as likely each time that they are named."""
    assert all(hasattr(RandomPlayer, f"_{name}") or hasattr(Run, f"_{name}") for name in names)

    def raise_odds(odds):
        odds.update({deed: odds[deed] * 10 ** names.count(deed.__name__[1:]) for deed in odds})

    after(patch, RandomPlayer, "__init__", lambda player, *_: raise_odds(player._pastimes))
    after(patch, Run, "__init__", lambda run, *_: raise_odds(run._faults))
