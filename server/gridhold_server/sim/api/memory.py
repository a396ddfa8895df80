"""`me.memory`: a dictionary that holds only what a checkpoint can save."""

from collections.abc import Iterator, MutableMapping
from typing import Any

from gridhold_server.sim.api.coroutines import Mistake
from gridhold_server.sim.state.actors import Actor
from gridhold_shared.language import Text


class Memory(MutableMapping[str, Any]):
    def __init__(self, actor: Actor) -> None:
        self._actor = actor

    @property
    def _values(self) -> dict[str, Any]:
        return self._actor.memory or {}

    def __setitem__(self, key: str, value: Any) -> None:
        parts = value if type(value) is tuple else (value,)
        if type(key) not in (str, Text) or not all(map(_is_plain, parts)):
            raise Mistake(f"memory keeps numbers, text, None and tuples of these under text keys, not {value!r}")
        self._actor.memory = self._values
        self._actor.memory[key] = value

    def __getitem__(self, key: str) -> Any:
        return self._values[key]

    def __delitem__(self, key: str) -> None:
        del self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __repr__(self) -> str:
        return repr(self._values)


def _is_plain(value: object) -> bool:
    return abs(value) < 2**63 if isinstance(value, int) else value is None or type(value) in (float, str, Text)
