"""A student's term is read one assignment at a time, since most grades need only their own."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TypeVar

_Value = TypeVar("_Value")


class LazyMap(Mapping[str, _Value]):
    def __init__(self, keys: Callable[[], Collection[str]], value: Callable[[str], _Value]) -> None:
        self._keys, self._value = keys, value

    def __getitem__(self, key: str) -> _Value:
        return self._value(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys())

    def __len__(self) -> int:
        return len(self._keys())
