"""The folder that is being imported. Nothing outside it can be read, and nothing in it is run."""

import os
import posixpath
import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from coursegen.importing.markdown.lines import Line, lines_of
from coursegen.load.files import is_ignored
from coursegen.model.diagnostic import UsageError

_MOST_VALUES = 1_000_000
_TOOLS_FOLDERS = ("node_modules", "site-packages")


class _InertLoader(yaml.SafeLoader):
    """Reads any tag as plain data."""

    def construct_document(self, node: yaml.Node) -> Any:
        if _expanded_size(node, {}) > _MOST_VALUES:
            raise yaml.YAMLError("its aliases expand to too many values")
        return super().construct_document(node)


def _expanded_size(node: yaml.Node, known: dict[yaml.Node, int]) -> int:
    if node not in known:
        inner: list[yaml.Node] = []
        if isinstance(node, yaml.MappingNode):
            inner = [part for pair in node.value for part in pair]
        elif isinstance(node, yaml.SequenceNode):
            inner = node.value
        known[node] = 1 + sum(_expanded_size(part, known) for part in inner)
    return known[node]


def _inert(loader: _InertLoader, tag: str, node: yaml.Node) -> Any:
    """`!ENV [NAME, default]` gives its default, and any other tagged value nothing."""
    if tag == "!ENV" and isinstance(node, yaml.SequenceNode) and len(node.value) > 1:
        return loader.construct_object(node.value[-1])
    return None


def _as_typed(_loader: _InertLoader, node: yaml.Node) -> Any:
    return node.value


_InertLoader.add_multi_constructor("", _inert)
# As typed, or Norwegian's `no` and a chapter called `1.10` would change.
for _kind in ("bool", "float", "timestamp"):
    _InertLoader.add_constructor(f"tag:yaml.org,2002:{_kind}", _as_typed)


def parse_yaml(text: str) -> Any:
    """Every scalar but a whole number or a null is text. Raises `yaml.YAMLError`."""
    return yaml.load(text, _InertLoader)


def is_on(value: Any, default: bool = False) -> bool:
    """What a switch that `parse_yaml` has read means."""
    if value is None:
        return default
    return str(value).lower() in ("true", "yes", "on")


def as_map(value: Any) -> dict[str, Any]:
    """A setting that should be a map, or else an empty one."""
    if isinstance(value, dict):
        return {str(key): item for key, item in value.items()}
    return {}


def as_list(value: Any) -> list[Any]:
    """A setting that may be one item, a list or absent."""
    if isinstance(value, list):
        return value
    if value is None:
        return []
    return [value]


def joined(*steps: str) -> str:
    """A path without `.` and inner `..`. The root is empty."""
    path = posixpath.normpath(posixpath.join(*steps))
    if path == ".":
        return ""
    return path


class Source:
    """Paths start from its root, and have forward slashes."""

    def __init__(self, folder: str) -> None:
        self.root = Path(os.path.realpath(folder))
        self._place = cache(self._follow)
        if not self.root.is_dir():
            raise UsageError(f"{folder} is not a folder. Name the one that holds the course.")

    def is_outside(self, path: str) -> bool:
        return self._place(path) is None

    def has(self, path: str) -> bool:
        """Whether it is an ordinary file that may be read."""
        place = self._place(path)
        return place is not None and os.path.isfile(place)

    def read(self, path: str) -> bytes:
        """Raises `UsageError` for a file that it does not have."""
        if not self.has(path):
            raise UsageError(f"{path} is not a file in {self.root}.")
        try:
            return (self.root / path).read_bytes()
        except OSError as error:
            raise UsageError(f"{path} cannot be read: {error.strerror}.") from error

    def text(self, path: str) -> str:
        """With `\\n` for line ends. Raises `UsageError` unless it is UTF-8."""
        content = self.read(path)
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError as error:
            line = content.count(b"\n", 0, error.start) + 1
            raise UsageError(f"{path}:{line}: This is not UTF-8. Save it as that.") from error
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def lines(self, path: str) -> list[Line]:
        return lines_of(self.text(path), path)

    def yaml(self, path: str) -> Any:
        """See `parse_yaml`."""
        try:
            return parse_yaml(self.text(path))
        except (yaml.YAMLError, RecursionError) as error:
            raise UsageError(f"{path} is not valid YAML: {error}") from error

    def toml(self, path: str) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text(path))
        except tomllib.TOMLDecodeError as error:
            raise UsageError(f"{path} is not valid TOML: {error}") from error

    def files(self, folder: str = "", depth: int = 20) -> list[str]:
        """The visible files down to `depth` folders below, by name. Some may be links that lead
        outside, which `has` tells."""
        return sorted(self._walk(folder, depth, ()))

    def folders(self, folder: str) -> list[str]:
        """The names of the visible ones in it."""
        names = self._names(folder)
        return [name for name in names if os.path.isdir(self.root / folder / name)]

    def find(self, *names: str) -> list[str]:
        """The files with one of these names that lie nearest to the root, three folders at most."""
        for depth in range(4):
            found = [
                path
                for path in self.files(depth=depth)
                if posixpath.basename(path) in names and self.has(path)
            ]
            if found:
                return found
        return []

    def _names(self, folder: str) -> list[str]:
        place = self._place(folder)
        if place is None or not os.path.isdir(place):
            return []
        try:
            names = sorted(os.listdir(place))
        except OSError as error:
            raise UsageError(f"{place} cannot be read: {error.strerror}.") from error
        return [name for name in names if not is_ignored(name) and name not in _TOOLS_FOLDERS]

    def _walk(self, folder: str, depth: int, above: tuple[Path, ...]) -> Iterator[str]:
        place = self._place(folder)
        if place is None or place in above:
            return
        for name in self._names(folder):
            path = posixpath.join(folder, name)
            if not os.path.isdir(place / name) or self.is_outside(path):
                yield path
            elif depth:
                yield from self._walk(path, depth - 1, (*above, place))

    def _follow(self, path: str) -> Path | None:
        """With every link followed. Git's own folder counts as outside: it may hold a token."""
        if "\0" in path:
            return None
        place = Path(os.path.realpath(self.root / path))
        if not place.is_relative_to(self.root) or ".git" in place.parts[len(self.root.parts) :]:
            return None
        return place
