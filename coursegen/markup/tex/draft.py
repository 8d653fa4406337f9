r"""A formula on its way to the converter, with the parts that the converter cannot set.

Such a part goes through it as `\text{slot7}`, and is put in when the MathML comes back. Authors'
own `\text` takes the same way, so nothing that they type can pass for a slot.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.etree.ElementTree import Element

from coursegen.markup.tex.reading import Item, Items, Reader, spelt

Command = Callable[["Draft", str, Reader], str]
"""Takes the arguments of the command that was just read, and returns TeX for the converter."""

_SLOT = re.compile(r"slot(\d+)")


class _Slot(NamedTuple):
    make: Callable[[list[Element]], Element]
    is_around: bool  # it is made of the elements after it


class Number(NamedTuple):
    """An equation's."""

    text: str  # as a reference gives it: 3
    shown: str  # as it stands beside the equation: (3)
    labels: list[str]


@dataclass
class Draft:
    """`commands` are those that are rewritten, and `other` rewrites any other token."""

    commands: Mapping[str, Command]
    other: Command
    is_block: bool
    count: int  # of the unit's numbered equations, up to here
    numbers: list[Number] = field(default_factory=list)
    _slots: list[_Slot] = field(default_factory=list)

    def tex(self, items: Items) -> str:
        """What the converter is given for them."""
        reader = Reader(items)
        pieces = []
        while reader:
            pieces.append(self._item(reader.next(), reader))
        return "".join(pieces)

    def _item(self, item: Item, reader: Reader) -> str:
        if isinstance(item, list):
            if "\\\\" in item and r"\begin" not in item:
                name: Items = list("aligned" if "&" in item else "gathered")
                item = [r"\begin", name, *item, r"\end", name]
            return f"{{{self.tex(item)}}}"
        return self.commands.get(item, self.other)(self, item, reader)

    def argument(self, command: str, reader: Reader) -> str:
        """The next one, for the converter, in braces."""
        return self.tex([reader.argument(command)])

    def leaf(self, made: Element) -> str:
        """TeX that comes out as that element."""
        return self._slot(_Slot(lambda _: made, is_around=False))

    def around(self, tex: str, make: Callable[[list[Element]], Element]) -> str:
        """TeX that comes out as what `make` makes of the MathML for `tex`."""
        return f"{{{self._slot(_Slot(make, is_around=True))}{{{tex}}}}}"

    def inside(self, tex: str, tag: str, attributes: dict[str, str]) -> str:
        """TeX that comes out inside such an element."""
        return self.around(tex, lambda children: element(tag, attributes, children))

    def _slot(self, slot: _Slot) -> str:
        self._slots.append(slot)
        return rf"{{\text{{slot{len(self._slots) - 1}}}}}"

    def fill(self, parent: Element) -> None:
        """Puts the parts into the converter's MathML, from the innermost out."""
        for child in parent:
            self.fill(child)
        for index in reversed(range(len(parent))):
            found = parent[index].tag == "mtext" and _SLOT.fullmatch(parent[index].text or "")
            if not found:
                continue
            slot = self._slots[int(found[1])]
            if slot.is_around:
                parent[index:] = [slot.make(parent[index + 1 :])]
            else:
                parent[index] = slot.make([])


def element(tag: str, attributes: dict[str, str], content: str | list[Element] = "") -> Element:
    """With text, or with children."""
    made = Element(tag, attributes)
    if isinstance(content, str):
        made.text = content
    else:
        made.extend(content)
    return made


def add_style(styled: Element, declarations: str) -> None:
    """They take the place of any that say otherwise."""
    styled.set("style", f"{styled.get('style', '').rstrip(';')};{declarations}".lstrip(";"))


def option_text(reader: Reader) -> str:
    """What is in square brackets, if those come next."""
    return spelt(reader.option() or []).strip()
