"""A registry finds a backend, condition or reader by name, in hitbox or in another package."""

import pkgutil
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Generic, TypeVar, cast

from hitbox.core.errors import UsageError, unknown

T = TypeVar("T")


class Registry(Generic[T]):
    """Imports each entry only when it is asked for.

    Other packages add theirs to the entry point group `hitbox.KINDs`. They cannot replace a
    built-in name, since installing a package must not change a score.
    """

    def __init__(self, kind: str, expected: type, built_in: Mapping[str, str]) -> None:
        """Each entry is written `module:name`, and is a subclass or an instance of `expected`."""
        self.built_in = built_in
        self._kind = kind
        self._expected = expected

    def __iter__(self) -> Iterator[str]:
        yield from self.built_in
        yield from self._added

    def __getitem__(self, name: str) -> T:
        if name in self.built_in:
            return cast(T, pkgutil.resolve_name(self.built_in[name]))
        if name not in self._added:
            raise UsageError(unknown(self._kind, name, self))
        place, *rivals = sorted(self._added[name])
        if rivals:
            raise UsageError(
                f"both {place} and {rivals[0]} are the {self._kind} {name!r}: uninstall one."
            )
        try:
            found = pkgutil.resolve_name(place)
            if not issubclass(found if isinstance(found, type) else type(found), self._expected):
                raise TypeError(f"it is not a {self._expected.__name__}")
        except Exception as error:  # another package's module may raise anything as it loads
            raise UsageError(
                f"the {self._kind} {name!r} cannot be loaded from {place} ({error}): "
                "upgrade or uninstall its package."
            ) from None
        return cast(T, found)

    @cached_property
    def _added(self) -> dict[str, set[str]]:
        """Searches the installed packages, which is slow enough to leave until it is needed."""
        from importlib.metadata import entry_points

        added: dict[str, set[str]] = {}
        for entry in entry_points(group=f"hitbox.{self._kind}s"):
            if entry.name.lower() not in self.built_in:
                added.setdefault(entry.name.lower(), set()).add(entry.value)
        return added
