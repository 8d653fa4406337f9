"""What a directive is: the meaning of a `:::name` block, or of a fence in some language.

The directives themselves are in `content.directives`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from coursegen.markup.nodes import Node
from coursegen.model.compiled import Component

if TYPE_CHECKING:
    from coursegen.markup.writer import Writer


class Container(NamedTuple):
    """A `:::name Title` block, or the HTML that stands for one."""

    name: str
    node: Node
    argument: str  # what follows the name, unless that is a title; or else the title's `{…}`
    title: Node | None
    content: list[Node]


class Fence(NamedTuple):
    """A block of code."""

    language: str
    node: Node
    options: dict[str, str]
    code: str
    offset: int  # of the code's first line in its field
    element_id: str


class ContainerDirective(ABC):
    """Gives meaning to `:::` blocks."""

    name: str
    names: tuple[str, ...] = ()  # those that may follow the colons
    has_content = True  # if not, it needs no closing line, and what follows its name is no title
    takes_options = False  # in a `{…}` after its title
    scripts: tuple[str, ...] = ()  # the theme's, which its pages need: `tabs` is js/tabs.js

    @abstractmethod
    def compile(self, writer: "Writer", container: Container) -> list[Component]:
        """What stands in the block's place. `writer.fragment` makes HTML of its nodes."""

    def recognise(self, node: Node) -> str | None:
        """The name of the block that an HTML record's `div` or `aside` stands for, if any."""
        return None


class FenceDirective(ABC):
    """Gives meaning to fences."""

    name: str
    languages: tuple[str, ...] = ()
    scripts: tuple[str, ...] = ()

    @abstractmethod
    def compile(self, writer: "Writer", fence: Fence) -> list[Component]:
        """What stands in the fence's place."""


@dataclass(frozen=True)
class Directives:
    """Those that a site has."""

    containers: dict[str, ContainerDirective]  # by the name after the colons
    fences: dict[str, FenceDirective]  # by language
    built_in: list[ContainerDirective]  # which HTML records may spell too
    for_other_names: ContainerDirective
    for_other_languages: FenceDirective

    def container(self, name: str) -> ContainerDirective:
        """The directive of `:::name`."""
        return self.containers.get(name, self.for_other_names)

    def fence(self, language: str) -> FenceDirective:
        """The directive of a fence in that language."""
        return self.fences.get(language.lower(), self.for_other_languages)
