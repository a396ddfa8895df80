"""The zone's timers for everything but brains. An entry is plain data, so a checkpoint keeps it."""

from enum import IntEnum


class Timer(IntEnum):
    STRIKE = 0
    END_STAGGER = 1
    EFFECTS = 2
    REMOVE = 3
    RESPAWN_MONSTER = 4  # its subject is a spawn's key; all the others have an object's id
    RESPAWN_PLAYER = 5
    REGENERATE = 6
    END_RESERVATION = 7
    CLOSE = 8
    REFIT = 9
    ARRANGE = 10  # it has no subject


class Timers:
    def __init__(self) -> None:
        self.due: dict[int, list[tuple[Timer, int | str]]] = {}

    def set(self, tick: int, timer: Timer, subject: int | str) -> None:
        self.due.setdefault(tick, []).append((timer, subject))

    def set_once(self, tick: int, timer: Timer, subject: int) -> None:
        if (timer, subject) not in self.due.get(tick, ()):
            self.set(tick, timer, subject)

    def __len__(self) -> int:
        return sum(map(len, self.due.values()))
