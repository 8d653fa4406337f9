"""Makes any sanitised HTML valid in a book, and keeps all its words.

Browsers forgive a list inside a link's bold text, or an item with no list. A book's checker, and so
a shop or library, does not. An element that may not stand where it is becomes a `div` or a `span`.
"""

import re
from xml.etree.ElementTree import Element

from coursegen.markup.nodes import HEADING_TAGS
from coursegen.targets.epub.mathml import valid_formula
from coursegen.targets.epub.styles import inline_style
from coursegen.targets.epub.tree import (
    ANY,
    Content,
    add_class,
    append,
    contents_of,
    fill,
    is_blank,
    make,
    matching,
)

NAMESPACE = "http://www.w3.org/1999/xhtml"

_INLINE = """a abbr b bdi bdo br cite code del em i img ins kbd mark q rp rt ruby s samp small span
    strong sub sup u var wbr""".split()  # noqa: SIM905
_BLOCKS = frozenset(
    """aside blockquote caption dd div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li nav ol p pre
    section table tbody td tfoot th thead tr ul""".split()  # noqa: SIM905
)
# Reading systems make nothing of these, and each has rules of its own. Any other becomes a span.
_PLAINER = {
    **dict.fromkeys(("address", "article", "center", "details", "footer", "header"), "div"),
    "hgroup": "div",
    "summary": "div",
    "dfn": "i",
    "strike": "s",
    "tt": "code",
}
_PARENTS = {
    "li": ("ol", "ul"),
    "dt": ("dl",),
    "dd": ("dl",),
    "figcaption": ("figure",),
    "rt": ("ruby",),
    "rp": ("ruby",),
}
_HOLD_NO_BLOCKS = (*HEADING_TAGS, "pre", "caption", "ruby")
_ORDER_IN_A_TABLE = ("caption", "thead", "tbody", "tfoot")
# Of the tags that an element holds, each before a space. Text counts as a `span`.
_TERMS_AND_DEFINITIONS = re.compile("((dt )+(dd )+)*")
_BASES_AND_READINGS = re.compile(r"(((?!r[tp] |ruby )\w+ )+(rt |rp rt rp ))+")

_STYLED_DIRECTION = re.compile(r"(?<![\w-])direction:\s*(ltr|rtl)")
_COUNT = r"[1-9]\d{0,2}"
_INTEGER = r"-?\d{1,9}"
_COMMON_ATTRIBUTES = {
    **dict.fromkeys(("id", "class", "style", "title", "epub:type"), ANY),
    **dict.fromkeys(("aria-label", "aria-labelledby", "aria-describedby"), ANY),
    "aria-hidden": "true|false",
    "dir": "ltr|rtl|auto",
    "hidden": "|hidden",
    "lang": "[a-zA-Z]{2,8}(-[a-zA-Z0-9]{1,8})*",
    "role": "doc-[a-z]+",  # the book's own, since content may not have these
    "translate": "yes|no",
}
_OWN_ATTRIBUTES = {
    "a": {"href": ANY},
    "aside": {"role": "note"},
    "div": {"role": "img|note|math"},
    "img": {"src": ANY, "alt": ANY, "width": r"\d+", "height": r"\d+"},
    "li": {"value": _INTEGER},
    "ol": {"start": _INTEGER, "reversed": "|reversed", "type": "[1aAiI]"},
    "span": {"role": "img|math"},
    "td": {"colspan": _COUNT, "rowspan": _COUNT},
    "th": {"colspan": _COUNT, "rowspan": _COUNT, "scope": "row|col|rowgroup|colgroup"},
}


def make_valid(root: Element) -> None:
    """Mends all that `root` holds, where any block may stand."""
    _mend_children(root, allows_blocks=True)
    for link in root.iter("a"):
        for inner in link.findall(".//a"):
            _demote(inner, "span")
    for element in root.findall(".//*"):
        if element.tag in _BLOCKS or element.tag in _INLINE:
            _mend_attributes(element)
    for item in root.findall(".//ul/li"):
        item.attrib.pop("value", None)


def _mend_children(parent: Element, *, allows_blocks: bool) -> None:
    if parent.tag == "dl":
        _ungroup_terms(parent)
    for child in parent:
        if child.tag == "math":
            valid_formula(child)
        else:
            _mend(child, parent.tag, allows_blocks)


def _mend(element: Element, parent: str, allows_blocks: bool) -> None:
    _choose_tag(element, parent, allows_blocks)
    _mend_children(element, allows_blocks=allows_blocks and element.tag not in _HOLD_NO_BLOCKS)
    is_for_text = element.tag == "p" or (element.tag in _INLINE and element.tag != "a")
    if is_for_text and _holds_a_block(element):
        _demote(element, "div")
    elif arrange := _ARRANGERS.get(element.tag):
        arrange(element)


def _choose_tag(element: Element, parent: str, allows_blocks: bool) -> None:
    if element.tag not in _BLOCKS and element.tag not in _INLINE:
        _demote(element, _PLAINER.get(element.tag, "span"))
    is_astray = element.tag in _PARENTS and parent not in _PARENTS[element.tag]
    if element.tag in _BLOCKS and not allows_blocks:
        _demote(element, "span")
        add_class(element, "as-block")
    elif is_astray and element.tag in _BLOCKS:
        _demote(element, "div")
    elif is_astray or (element.tag == "bdo" and element.get("dir") not in ("ltr", "rtl")):
        _demote(element, "span")


def _demote(element: Element, tag: str) -> None:
    """A class keeps its old name, so that the stylesheet can keep its look."""
    add_class(element, f"as-{element.tag}")
    element.tag = tag
    if element.get("role", "").startswith("doc-"):
        del element.attrib["role"]


def _holds_a_block(element: Element) -> bool:
    """A link may hold blocks, and then counts as one."""
    return any(
        child.tag in _BLOCKS or (child.tag == "a" and _holds_a_block(child)) for child in element
    )


def _mend_attributes(element: Element) -> None:
    patterns = _COMMON_ATTRIBUTES | _OWN_ATTRIBUTES.get(element.tag, {})
    element.attrib = matching(element.attrib, patterns)
    css = element.attrib.pop("style", "")
    if direction := _STYLED_DIRECTION.search(css):
        element.set("dir", direction[1])
    if style := inline_style(css):
        element.set("style", style)
    if "lang" in element.attrib:
        element.set("xml:lang", element.attrib["lang"])


def _shape(element: Element) -> str:
    shown = (each for each in contents_of(element) if not is_blank(each))
    return "".join("span " if isinstance(each, str) else f"{each.tag} " for each in shown)


def _arrange_list(element: Element) -> None:
    """What lies between items joins the one before it."""
    items: list[Element] = []
    for content in contents_of(element):
        if isinstance(content, Element) and content.tag == "li":
            items.append(content)
        elif items:
            append(items[-1], content)
        elif not is_blank(content):
            # Counted from one less, it leaves the numbers of the true items as they were.
            items.append(make("li", {"class": "unmarked", "value": _before(element)}, [content]))
    fill(element, items)


def _before(numbered: Element) -> str:
    start = matching(numbered.attrib, _OWN_ATTRIBUTES["ol"]).get("start", "1")
    return str(int(start) - 1)


def _ungroup_terms(element: Element) -> None:
    """Older reading systems refuse a `div` around a term, so its parts take its id and language."""
    contents: list[Content] = []
    for content in contents_of(element):
        if isinstance(content, str) or content.tag != "div" or not len(content):
            contents.append(content)
            continue
        if "id" in content.attrib:
            anchor = make("span", {"id": content.attrib.pop("id")})
            fill(content[0], [anchor, *contents_of(content[0])])
        for part in content:
            part.attrib = content.attrib | part.attrib
        contents += contents_of(content)
    fill(element, contents)


def _arrange_definitions(element: Element) -> None:
    if not _TERMS_AND_DEFINITIONS.fullmatch(_shape(element)):
        for each in (element, *element.findall("dt"), *element.findall("dd")):
            _demote(each, "div")


def _arrange_ruby(element: Element) -> None:
    if not _BASES_AND_READINGS.fullmatch(_shape(element)):
        for each in (element, *element.findall("rt"), *element.findall("rp")):
            _demote(each, "span")


def _arrange_figure(element: Element) -> None:
    """It may have one caption, which comes first or last."""
    shown = [each for each in contents_of(element) if not is_blank(each)]
    for index, caption in enumerate(element.findall("figcaption")):
        if index or caption not in (shown[0], shown[-1]):
            _demote(caption, "div")


def _arrange_table(element: Element) -> None:
    """The parser has put every row in a group, but allows any number of them in any order."""
    for tag in ("thead", "tfoot"):
        for surplus in element.findall(tag)[1:]:
            surplus.tag = "tbody"
    captions = element.findall("caption")
    for surplus in captions[1:]:
        fill(captions[0], [*contents_of(captions[0]), " ", *contents_of(surplus)])
        element.remove(surplus)
    fill(element, [part for tag in _ORDER_IN_A_TABLE for part in element.findall(tag)])


_ARRANGERS = {
    "dl": _arrange_definitions,
    "figure": _arrange_figure,
    "ol": _arrange_list,
    "ruby": _arrange_ruby,
    "table": _arrange_table,
    "ul": _arrange_list,
}
