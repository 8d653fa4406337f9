"""Keeps the pieces of a very long page between builds, so that an edit redoes only its own."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from markupsafe import Markup

from coursegen.assets.store import AssetStore
from coursegen.model.digest import digest_of

T = TypeVar("T")


class Store(Protocol):
    """What rendering needs of `pipeline.cache.Cache`."""

    assets: AssetStore

    def get(self, name: str) -> bytes: ...

    def load(self, name: str, shape: type[T]) -> T | None: ...

    def save(self, name: str, value: object) -> None: ...


class Pieces:
    """Of the page that `identity` names. `shared` is what all of them depend on."""

    def __init__(self, store: Store, identity: object, shared: object) -> None:
        self._store = store
        self._name = f"pieces-{digest_of(identity)}"
        self._shared = digest_of(shared)
        self._before = store.load(self._name, dict[str, str]) or {}
        self._used: dict[str, str] = {}

    def get(self, own: object, make: Callable[[], str]) -> Markup:
        """The piece that depends on `own` too. It is made only if the last build had none."""
        key = digest_of(self._shared, own)
        if key in self._before:
            self._used[key] = self._before[key]
        else:
            self._used[key] = str(make())
        return Markup(self._used[key])

    def save(self) -> None:
        """Forgets those that the page no longer has."""
        self._store.save(self._name, self._used)
