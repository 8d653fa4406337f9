"""What Python-Markdown's extensions add within a line."""

import re
from html import escape

from coursegen.importing.markdown.dollars import DOLLAR_RULE
from coursegen.importing.markdown.html import links_in_html_rule
from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.prose import ProseRule
from coursegen.importing.markdown.slips import BARS_IN_CODE
from coursegen.importing.readers.mkdocs.config import Config
from coursegen.importing.report import STYLING, Report
from coursegen.markup.markdown.attributes import IMAGE_ATTRIBUTE

_ICONS = "Icons of the old theme, left out unless they stood alone; then their names are shown"
_DARK = "Pictures for dark mode alone, which were left out; the light one serves for both"

_ICON = r":(?:material|fontawesome|octicons|simple|lucide)-[\w-]+:(?:\{[^{}\n]*\})?"
_ATTRIBUTE = r"""[.#][^\s{}]++|[\w-]++=(?:"(?>(?:[^"\\]|\\.)*)"|'[^']*+'|[^\s{}]++)"""
# Python-Markdown passes over a stray word among them.
_ATTRIBUTES = (
    rf"\{{:?\s*+(?P<attributes>(?:{_ATTRIBUTE})(?>(?:\s*+(?:{_ATTRIBUTE}|[\w:,-]++))*))\s*+\}}"
)
_CAPTION = r"<figcaption>(?P<words>(?>(?s:(?!</?fig).)*))(?:</figcaption>|(?=</figure>))"
_FOR_DARK_MODE = r"!\[[^\]]*\]\([^()]*#only-dark\)(?:\{[^{}]*\})?\n?"
# A link, code or emphasis; but not TeX, such as `\sum_{k=1}`.
_ENDS_AN_ELEMENT = re.compile(r"(\]\(.*\)|[\]*`]|(?<!\S)_+[^_]+_+)$")
_SIGNS = {"check": "✓", "close": "✗", "xmark": "✗", "arrow-right": "→", "arrow-left": "←"}
# A build decides these for itself.
_NEEDLESS = ("target", "rel", "loading", "download")
_OF_IMAGES = ("width", "height", "alt", "title", "style")
_TAGS_BY_EXTENSION = {
    "pymdownx.mark": {r"(?<![\w=])==(?P<words>[^\s=](?:[^=\n]*[^\s=])?)==(?!=)": "mark"},
    "pymdownx.caret": {
        r"\^\^(?P<words>[^\s^](?:[^^\n]*[^\s^])?)\^\^": "ins",
        r"(?<![\[^])\^(?P<words>(?:\\ |[^\s^\[\]`$])+)\^": "sup",
    },
    "pymdownx.tilde": {r"(?<!~)~(?P<words>(?:\\ |[^\s~`，。、；])+)~(?!~)": "sub"},
}


def without_icons(text: str) -> str:
    return re.sub(_ICON, "", text)


class Inline:
    """The rules for the extensions that a site uses."""

    def __init__(self, config: Config, report: Report) -> None:
        self._extensions = config.extensions
        self._has_formulas = config.has_formulas
        self._report = report

    def rules(self) -> list[ProseRule]:
        rules = [
            ProseRule(r"(?P<opening>`+)#![\w+-]+ (?P<code>[^\n]+?(?P=opening))", _plain_code),
            ProseRule(r"""<\w+\s[^<>]*?\bmarkdown(?=[\s>])""", lambda tag, _: f'{tag[0]}="1"'),
            ProseRule(rf"(?P<icon>{_ICON})(?P<space> ?)", self._icon),
            ProseRule(_CAPTION, _caption),
            links_in_html_rule(),
            BARS_IN_CODE,
            ProseRule(_FOR_DARK_MODE, self._dark_picture),
            ProseRule(r"(?P<start>\]\([^()#]*)#only-light", lambda link, _: link["start"]),
            ProseRule(rf"\[\]\(\){_ATTRIBUTES}", _anchor),
            ProseRule(
                rf"(?P<image>!\[[^\]]*\](?:\([^()]*\)|\[[^\]]*\]))?{_ATTRIBUTES}", self._list
            ),
        ]
        if not self._has_formulas:
            rules.append(DOLLAR_RULE)
        if "pymdownx.keys" in self._extensions:
            rules.append(ProseRule(r"""(?<![\w+])\+\+(?P<keys>[\w"][\w"+ -]*?)\+\+""", _keys))
        if "pymdownx.emoji" in self._extensions:
            rules.append(ProseRule(r":[a-z+-][\w+-]*:", _emoji))
        for extension, tags in _TAGS_BY_EXTENSION.items():
            if extension in self._extensions:
                rules += [_wrapping(pattern, tag) for pattern, tag in tags.items()]
        return rules

    def _icon(self, match: re.Match[str], at: Line) -> str:
        name = re.sub(r"^\w+-(?:solid-|regular-|brands-)?|-\d+$", "", match["icon"].split(":")[1])
        if name in _SIGNS:
            return _SIGNS[name] + match["space"]
        self._report.add(_ICONS, at, match["icon"])
        before = match.string[: match.start()].rstrip(" ")
        after = match.string[match.end() :]
        if before[-1:] in "[|\n" and after[:1] in "]|\n":
            return name.replace("-", " ") + match["space"]
        return ""

    def _dark_picture(self, match: re.Match[str], at: Line) -> str:
        self._report.add(_DARK, at, match[0])
        return ""

    def _list(self, match: re.Match[str], at: Line) -> str | None:
        """An attribute list: a heading keeps its id, and an image its size."""
        before = match.string[: match.start()].rpartition("\n")[2]
        is_heading = bool(re.match(r"[ >]*#+ .* $", before))
        is_attached = match["image"] or _ENDS_AN_ELEMENT.search(before)
        if not (is_heading or is_attached or not before.strip(" >")):
            return None
        kept = []
        for pair in re.finditer(rf"#[^\s{{}}]+|{IMAGE_ATTRIBUTE.pattern}", match["attributes"]):
            is_id = pair[0].startswith("#")
            if (is_id and is_heading) or (match["image"] and pair["name"] in _OF_IMAGES):
                kept.append(pair[0])
            elif is_id:
                return f'{match["image"] or ""}<a id="{escape(pair[0][1:])}"></a>'
            elif pair["name"] not in _NEEDLESS:
                self._report.add(STYLING, at, match["attributes"])
        attributes = "{" + " ".join(kept) + "}"
        return (match["image"] or "") + attributes.removesuffix("{}")


def _plain_code(match: re.Match[str], _at: Line) -> str:
    return match["opening"] + match["code"]


def _caption(match: re.Match[str], _at: Line) -> str:
    """Its end tag may be left out."""
    if "](" in match["words"]:
        return f'<figcaption markdown="1">{match["words"]}</figcaption>'
    return f"<figcaption>{match['words']}</figcaption>"


def _anchor(match: re.Match[str], _at: Line) -> str | None:
    name = re.search(r"#(\S+)", match["attributes"])
    return name and f'<a id="{escape(name[1])}"></a>'


def _keys(match: re.Match[str], _at: Line) -> str:
    names = [key.strip('"') if '"' in key else key.title() for key in match["keys"].split("+")]
    return "+".join(f"<kbd>{escape(name)}</kbd>" for name in names)


def _emoji(match: re.Match[str], _at: Line) -> str | None:
    from emoji import emojize

    return emojize(match[0], language="alias")


def _wrapping(pattern: str, tag: str) -> ProseRule:
    def wrap(match: re.Match[str], _at: Line) -> str:
        words = match["words"].replace("\\ ", " ")
        return f"<{tag}>{words}</{tag}>"

    return ProseRule(pattern, wrap)
