"""Caches that only spare the next load some parsing. A server that expects none can have the memory back."""

from typing import Protocol, TypeVar


class _Cache(Protocol):
    def cache_clear(self) -> None: ...


_Cached = TypeVar("_Cached", bound=_Cache)
_caches: list[_Cache] = []


def scratch(cache: _Cached) -> _Cached:
    _caches.append(cache)
    return cache


def clear_scratch() -> None:
    for cache in _caches:
        cache.cache_clear()
