"""What a build makes. The sink, which takes the files, is in `pipeline.sinks`."""

from importlib import import_module
from types import ModuleType

from msgspec import Struct

from coursegen.model.paths import to_url
from coursegen.model.runtime import Runtime


class LinkPolicy(Struct, frozen=True):
    """How a target's pages lead to each other."""

    index_file: str = ""  # ends each page's address, where a folder might not lead to it
    has_host: bool = True  # whether the site's own address, and the host's root, mean anything

    def page_url(self, path: str) -> str:
        """From the root."""
        return to_url(path) + self.index_file


class Scope(Struct, frozen=True):
    """One course in one language. A link out of it leads to the site, or else stays as text."""

    course: str
    lang: str


class Target(Struct, frozen=True):
    """An *output* is a module that makes one kind of file, and `stages` have their full names.

    Its `plan(planner)` yields jobs, and its `render(renderer, job)` yields paths with their
    content. Planning runs on every build, so it imports nothing heavy at the top. It is planned
    once the files of earlier stages are made, so it may describe them.
    """

    stages: tuple[tuple[str, ...], ...]
    links: LinkPolicy = LinkPolicy()
    layer: str = ""  # a folder in templates/, whose files take the place of those outside it
    leading_scripts: tuple[str, ...] = ()  # the theme's, which run before any other on each page
    has_picture_sizes: bool = True  # if not, each picture comes in its main size alone
    scope: Scope | None = None  # None for the whole site
    runtime: Runtime | None = None  # None for all that the site has

    def has(self, kind: str) -> bool:
        """Whether it has an output of that name, such as `search`."""
        return self._full_name(kind) is not None

    def output(self, kind: str) -> ModuleType:
        """The module that renders the jobs of that kind."""
        return import_module(self._full_name(kind) or kind)

    def _full_name(self, kind: str) -> str | None:
        ending = f".{kind}"
        for stage in self.stages:
            for name in stage:
                if name.endswith(ending):
                    return name
        return None


def outputs(package: str, *kinds: str) -> tuple[str, ...]:
    """The full names of some of a package's outputs."""
    return tuple(f"{package}.{kind}" for kind in kinds)
