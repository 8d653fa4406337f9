"""Gives what was made for a web page its form in a book, or says that the book lacks it."""

import re
from collections.abc import Callable
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from coursegen.markup.drawing import natural_size
from coursegen.model.paths import ASSETS
from coursegen.render.page import Page
from coursegen.targets.epub.mathml import add_source
from coursegen.targets.epub.pictures import Pictures
from coursegen.targets.epub.tree import (
    Content,
    add_class,
    classes_of,
    contents_of,
    fill,
    make,
    text_of,
)

# A player's address works only inside a frame.
_YOUTUBE_PLAYER = re.compile(r"https://www\.youtube(?:-nocookie)?\.com/embed/([\w-]{11})(?:\?|$)")
_CHOSEN_WIDTH = re.compile(r"(?<![\w-])width:[^;]*")
_FORMULA_WIDTH = re.compile(r"--widest:([1-9]\d*)")  # in ems
_LONGEST_ADDRESS = 60
_GAP = "_" * 10
_COLUMN = 720  # in pixels, for a drawing that states no size
# By class. With these, a reading system can show a note or a definition over the page.
_MEANINGS = {
    "a.footnote-backref": {"role": "doc-backlink"},
    "a.term": {"epub:type": "glossref", "role": "doc-glossref"},
    "li.footnote-item": {"epub:type": "endnote"},
    "section.footnotes": {"epub:type": "endnotes", "role": "doc-endnotes"},
}
_NOTE_REFERENCE = {"epub:type": "noteref", "role": "doc-noteref"}


class Substitutes:
    """For one document. `online` is the address of its page on the site, if that is known."""

    def __init__(self, pictures: Pictures, page: Page, online: str) -> None:
        self._pictures = pictures
        self._strings = page.renderer.strings(page.lang)
        self._language = page.renderer.context.languages[page.lang]
        self._online = online
        self._handlers: dict[str, Callable[[Element], list[Content]]] = {
            "a": self._link,
            "audio": self._player,
            "iframe": self._frame,
            "img": self._image,
            "input": _checkbox,
            "link": _nothing,
            "meter": _gauge,
            "progress": _gauge,
            "source": _nothing,
            "svg": self._drawing,
            "track": _nothing,
            "video": self._player,
        }

    def apply(self, parent: Element) -> None:
        """To all that `parent` holds."""
        contents: list[Content] = []
        for each in contents_of(parent):
            if isinstance(each, str):
                contents.append(each)
            elif handler := self._handlers.get(each.tag):
                contents += handler(each)
            else:
                self.apply(each)
                _annotate(each)
                _fit_to_the_page(each)
                contents.append(each)
        fill(parent, contents)

    def _image(self, image: Element) -> list[Content]:
        address = image.get("src") or image.get("srcset", "").partition(" ")[0]
        path = self._pictures.from_address(address)
        if path is None:
            return [self._absent(image, image.get("alt", ""), _if_remote(address))]
        image.set("src", path)
        # With both sides fixed, an e-reader would squash a picture to fit its page.
        image.attrib.pop("height", None)
        return [image]

    def _drawing(self, svg: Element) -> list[Content]:
        """As a file, since e-readers scale and page a drawing badly when it is inline."""
        width, height = natural_size(svg.attrib) or (_COLUMN, _COLUMN / 2)
        svg.attrib |= {"width": f"{width:g}", "height": f"{height:g}"}
        attributes = {"alt": svg.get("aria-label", ""), "width": str(max(1, round(width)))}
        if chosen := _CHOSEN_WIDTH.search(svg.get("style", "")):
            attributes["style"] = chosen[0]
        return [make("img", {"src": self._pictures.from_drawing(svg)} | attributes)]

    def _player(self, player: Element) -> list[Content]:
        sources = [each.get("src", "") for each in (player, *player.iter("source"))]
        address = next(filter(None, sources), "")
        label = player.get("aria-label") or player.get("title", "")
        absent = self._absent(player, f"▶\ufe0e {label}", _if_remote(address) or self._online)
        if poster := self._pictures.from_address(player.get("poster", "")):
            return [make("img", {"src": poster, "alt": label}), absent]
        return [absent]

    def _frame(self, frame: Element) -> list[Content]:
        address = frame.get("src", "")
        if video := _YOUTUBE_PLAYER.match(address):
            address = f"https://youtu.be/{video[1]}"
        return [self._absent(frame, frame.get("title", ""), address)]

    def _link(self, link: Element) -> list[Content]:
        self.apply(link)
        _annotate(link)
        for absent in link.findall("span[@class='absent']"):
            # Such as a badge. Its words serve as the link's.
            del absent.attrib["class"]
            fill(absent, [text_of(absent[0]) or link.get("href", "")])
        if not link.get("href", "").startswith(f"./{ASSETS}"):
            return [link]
        del link.attrib["href"]
        if link.find(".//img") is not None:  # it led to a larger copy
            return [link]
        if self._online:
            link.set("href", self._online)
        return [link, " ", make("small", {}, [self._not_here()])]

    def _absent(self, element: Element, label: str, address: str) -> Element:
        contents: list[Content] = [make("bdi", {}, [label]), " ", self._not_here()]
        if address:
            contents += [" ", make("a", {"href": address, "dir": "ltr"}, [_shortened(address)])]
        absent = make("span", {"class": "absent"}, contents)
        if "id" in element.attrib:
            absent.set("id", element.attrib["id"])
        return absent

    def _not_here(self) -> Element:
        """In the book's language, which may not be that of the words around it."""
        _ = self._strings.gettext
        return make(
            "span",
            {"lang": self._language.tag, "dir": self._language.dir},
            [_("(Not in this book)")],
        )


def _if_remote(address: str) -> str:
    if address.startswith("https://"):
        return address
    return ""


def _shortened(address: str) -> str:
    """A reader with no connection can type a short address elsewhere."""
    shown = unquote(address).removeprefix("https://")
    if len(shown) > _LONGEST_ADDRESS:
        return f"{shown.partition('/')[0]}/…"
    return shown


def _nothing(_element: Element) -> list[Content]:
    return []


def _checkbox(box: Element) -> list[Content]:
    if "checked" in box.attrib:
        return ["☑\ufe0e "]
    return ["☐ "]


def _gauge(gauge: Element) -> list[Content]:
    return [text_of(gauge) or f"{gauge.get('value', '?')}/{gauge.get('max', '1')}"]


def _annotate(element: Element) -> None:
    """Says in markup what the site says with styles and scripts."""
    classes = classes_of(element)
    for name in classes:
        element.attrib |= _MEANINGS.get(f"{element.tag}.{name}", {})
    if "footnote-ref" in classes:
        for link in element.iter("a"):
            link.attrib |= _NOTE_REFERENCE
    if "data-number" in element.attrib:
        number = make("span", {"class": "line-number"}, [f"{element.get('data-number'):>3} "])
        fill(element, [number, *contents_of(element)])
    if "book-gap" in classes:
        fill(element, [_GAP])
    if element.get("data-lang") in ("output", "error"):
        add_class(element, "code-output")
    if parts := element.findall("math"):
        add_source(parts)


def _fit_to_the_page(element: Element) -> None:
    """What scrolls sideways on the site must shrink, or a page's edge would cut it."""
    style = element.get("style", "")
    if style.startswith("--characters:"):
        add_class(element, "wide-table")
    elif width := _FORMULA_WIDTH.fullmatch(style):
        element.set("style", f"font-size:min(1em,{85 / int(width[1]):.2f}vw)")
