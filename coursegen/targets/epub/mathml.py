"""Makes a formula valid MathML 3, which a book needs. Browsers take any arrangement of its tags."""

from xml.etree.ElementTree import Element

from coursegen.markup.allowlist import MATH_TAGS
from coursegen.targets.epub.styles import inline_style
from coursegen.targets.epub.tree import ANY, Content, contents_of, fill, is_blank, make, matching

_NAMESPACE = "http://www.w3.org/1998/Math/MathML"

_TOKENS = ("mi", "mn", "mo", "ms", "mtext", "annotation")
_EMPTY = ("mspace", "none", "mprescripts")
_ARGUMENTS = {
    **dict.fromkeys(("mfrac", "mroot", "msub", "msup", "munder", "mover"), 2),
    **dict.fromkeys(("msubsup", "munderover"), 3),
}
_ITEMS = {"mtable": "mtr", "mtr": "mtd"}
_PARENTS = {
    "mtr": "mtable",
    "mtd": "mtr",
    "none": "mmultiscripts",
    "mprescripts": "mmultiscripts",
    "annotation": "semantics",
}
# Run together on one line, these would say something else: a half would read as twelve.
_NEED_LAYOUT = ("mfrac", "msqrt", "mroot", "mtable", "menclose", "mmultiscripts")

_FLAG = "true|false"
_LENGTH = r"-?(\d+\.?\d*|\.\d+)(e[mx]|in|cm|mm|p[xtc]|%)?"
_COLOUR = (
    "#([0-9a-fA-F]{3}){1,2}|aqua|black|blue|fuchsia|gray|green|lime|maroon|navy|olive|purple|red"
    "|silver|teal|white|yellow"
)
_VARIANT = (
    "normal|italic|bold(-italic|-fraktur|-script|-sans-serif)?|double-struck|script|fraktur"
    "|sans-serif(-italic|-bold-italic)?|monospace"
)


def _list_of(pattern: str) -> str:
    return f"({pattern})( ({pattern}))*"


_COMMON = {
    "class": _list_of(r"[\w-]+"),
    "style": ANY,
    "mathcolor": _COLOUR,
    "mathbackground": _COLOUR,
}
_TEXT = {"mathvariant": _VARIANT, "mathsize": _LENGTH, "dir": "ltr|rtl"}
_STYLE = _TEXT | {"displaystyle": _FLAG, "scriptlevel": r"[+-]?\d+"}
_BOX = dict.fromkeys(("width", "height", "depth"), _LENGTH)
_ALIGNED = {
    "columnalign": _list_of("left|center|right"),
    "rowalign": "top|bottom|center|baseline|axis",
}
_OWN = {
    **dict.fromkeys(("mi", "mn", "ms", "mtext"), _TEXT),
    "math": _STYLE | {"display": "block|inline", "alttext": ANY},
    "menclose": {"notation": ANY},
    "mfrac": {"linethickness": _LENGTH},
    "mo": {
        **_TEXT,
        **dict.fromkeys(("accent", "fence", "largeop", "movablelimits"), _FLAG),
        **dict.fromkeys(("separator", "stretchy", "symmetric"), _FLAG),
        **dict.fromkeys(("lspace", "rspace", "minsize", "maxsize"), _LENGTH),
        "form": "prefix|infix|postfix",
    },
    "mover": {"accent": _FLAG},
    "mpadded": dict.fromkeys((*_BOX, "lspace", "voffset"), _LENGTH),
    "mrow": {"dir": "ltr|rtl"},
    "mspace": _BOX | {"linebreak": "newline"},
    "mstyle": _STYLE,
    "mtable": {
        **_ALIGNED,
        **dict.fromkeys(("columnlines", "rowlines"), _list_of("none|solid|dashed")),
        **dict.fromkeys(("columnspacing", "rowspacing"), _list_of(_LENGTH)),
        "displaystyle": _FLAG,
    },
    "mtd": {
        **_ALIGNED,
        **dict.fromkeys(("columnspan", "rowspan"), r"[1-9]\d*"),
        "columnalign": "left|center|right",
    },
    "mtr": _ALIGNED,
    "munder": {"accentunder": _FLAG},
    "munderover": {"accent": _FLAG, "accentunder": _FLAG},
}


def valid_formula(math: Element) -> None:
    """Mends a `math` in place."""
    _arrange(math)
    math.attrib = {"xmlns": _NAMESPACE} | _attributes(math)


def add_source(parts: list[Element]) -> None:
    """Ends a formula that needs layout with its TeX, which shows only where MathML does not."""
    tex = parts[0].get("alttext")
    if tex and any(_needs_layout(each) for part in parts for each in part.iter()):
        row = make("mrow", {}, contents_of(parts[-1]))
        source = make("annotation", {}, [f" [{' '.join(tex.split())}]"])
        fill(parts[-1], [make("semantics", {}, [row, source])])


def _needs_layout(element: Element) -> bool:
    """The stylesheet can raise or lower a script, but only a simple one."""
    has_long_script = element.tag in _ARGUMENTS and any(map(len, element[1:]))
    return element.tag in _NEED_LAYOUT or has_long_script


def _attributes(element: Element) -> dict[str, str]:
    if element.tag == "annotation":
        return matching(element.attrib, {"encoding": ANY})
    if element.tag == "semantics":
        return {}
    kept = matching(element.attrib, _COMMON | _OWN.get(element.tag, {}))
    if style := inline_style(kept.pop("style", "")):
        kept["style"] = style
    return kept


def _mended(content: Content, parent: str) -> Element:
    if isinstance(content, str):
        return make("mtext", {}, [content])
    is_known = content.tag in MATH_TAGS and content.tag != "math"
    if not is_known or _PARENTS.get(content.tag, parent) != parent:
        content.tag = "mrow"
    _arrange(content)
    stated = content.attrib
    content.attrib = _attributes(content)
    # Browsers let any element set the size of its scripts, and MathML 3 only `mstyle`.
    lost = {name: stated[name] for name in stated.keys() - content.attrib.keys()}
    style = matching(dict(sorted(lost.items())), _STYLE)
    if style and content.tag not in _PARENTS:
        return make("mstyle", style, [content])
    return content


def _arrange(element: Element) -> None:
    tag = element.tag
    if tag in _TOKENS:
        fill(element, ["".join(element.itertext())])
        return
    children = [_mended(each, tag) for each in contents_of(element) if not is_blank(each)]
    if tag in _ITEMS:
        children = [_as_item(child, tag) for child in children]
    elif tag == "semantics":
        notes = [child for child in children if child.tag == "annotation"]
        children = [_as_one([child for child in children if child not in notes]), *notes]
    elif not _has_its_arguments(tag, children):
        # A browser shows them in a row too.
        element.tag = "mrow"
        children = [child for child in children if child.tag not in _PARENTS]
    fill(element, children)


def _as_item(child: Element, parent: str) -> Element:
    """Within the row or cell that `parent` needs."""
    item = _ITEMS.get(parent)
    if item is None or child.tag == item:
        return child
    return make(item, {}, [_as_item(child, item)])


def _as_one(children: list[Element]) -> Element:
    if len(children) == 1:
        return children[0]
    return make("mrow", {}, children)


def _has_its_arguments(tag: str, children: list[Element]) -> bool:
    if tag in _EMPTY:
        return not children
    if tag != "mmultiscripts":
        return len(children) == _ARGUMENTS.get(tag, len(children))
    # A base, and then pairs of scripts, which one `mprescripts` may divide.
    tags = [child.tag for child in children]
    dividers = [index for index, each in enumerate(tags) if each == "mprescripts"]
    if not tags or tags[0] in _EMPTY or len(dividers) > 1:
        return False
    return (len(tags) - len(dividers)) % 2 == 1 and all(index % 2 for index in dividers)
