from collections.abc import Callable, Mapping

from gridhold_server.model.ledger import Variable


class SavedVariables:
    """A zone's or the world's. One that was never set is 0, as it is for a script."""

    __iter__ = None

    def __init__(
        self, read: Callable[[], Mapping[str, Variable]], write: Callable[[str, Variable | None], None]
    ) -> None:
        self._read, self._write = read, write

    def __getitem__(self, name: str) -> Variable:
        return self._read().get(name, 0)

    def __contains__(self, name: str) -> bool:
        return name in self._read()

    def __setitem__(self, name: str, value: Variable | None) -> None:
        self._write(name, value)

    def __repr__(self) -> str:
        return repr(self._read())
