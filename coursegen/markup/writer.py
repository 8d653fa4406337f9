"""Walks one parsed fragment and writes it out again. `markup.elements` says what each special element becomes."""

import os
from collections.abc import Callable, Iterable, Mapping
from html import escape
from unicodedata import normalize

from selectolax.lexbor import LexborNode

from coursegen.markup import allowlist
from coursegen.markup.bidi import is_all_ltr, isolate_html
from coursegen.markup.joined_runs import grouped
from coursegen.markup.tags import TooDeep
from coursegen.markup.workspace import THEME_ID_PREFIX, Workspace, as_id
from coursegen.markup.writing_systems import join_wide_lines
from coursegen.model import references
from coursegen.model.codes import Code
from coursegen.model.document import FieldPath
from coursegen.model.lesson import Fragment
from coursegen.model.limits import MAX_MARKUP_DEPTH
from coursegen.model.resolved import Origin

Node = LexborNode
Attributes = dict[str, str]
Handler = Callable[["Writer", Node], None]

# References cross the sanitiser between two copies of this, which content cannot guess.
_SEAL = "x" + os.urandom(8).hex()
_TRUSTED = "t"
_ID_LISTS = ("for", "headers", "aria-labelledby", "aria-describedby")
_ALIGNMENTS = {"left": "start", "right": "end", "center": "center", "justify": "justify"}
_HOLDS_A_LINE = frozenset({"p", "li", "td", "th", "dt", "dd", "figcaption", "caption", "summary"})
REMOVAL_HINT = (
    "Content cannot run scripts, hold forms or restyle the page. Put code in backticks to show it."
)


def sealed(kind: str, value: str | int = "") -> str:
    return f"{_SEAL}{kind}{value}{_SEAL}"


def attributes_of(node: Node) -> Attributes:
    return {name: value or "" for name, value in node.attributes.items()}


def classes_of(node: Node) -> list[str]:
    return (node.attributes.get("class") or "").split()


def start_tag(tag: str, attributes: Mapping[str, str]) -> str:
    return (
        f"<{tag}"
        + "".join([f' {name}="{escape(value)}"' for name, value in attributes.items()])
        + ">"
    )


class Writer:
    def __init__(
        self, workspace: Workspace, origin: Origin, at: FieldPath, handlers: Mapping[str, Handler]
    ) -> None:
        self.workspace, self.origin, self.at, self._handlers = workspace, origin, at, handlers
        self.out: list[str] = []
        self.prose: list[str] = []
        self.sections: list[
            tuple[int, int]
        ] = []  # where in `prose` each of the toc's headings starts and ends
        self.direction: str = origin.language.dir
        self.in_toc = False
        self.in_figure: Node | None = None
        self.has_blocks = self.has_joined_runs = False
        self._depth = 0
        self._trusted: list[str] = []

    def warn(self, code: Code, message: str, hint: str, *spellings: str) -> None:
        document = self.origin.document
        document.warn(
            code, message, self.at, hint, document.find(self.at, *spellings, purpose=message)
        )

    def removed(self, what: str, *spellings: str, hint: str = REMOVAL_HINT) -> None:
        self.warn(
            Code.REMOVED_MARKUP, f"{what[0].upper()}{what[1:]} was removed.", hint, *spellings
        )

    def trusted(self, html: str) -> str:
        """A stand-in for HTML that was escaped or checked as it was made, such as highlighted code."""
        self._trusted.append(html)
        return sealed(_TRUSTED, len(self._trusted) - 1)

    def take(self) -> Fragment:
        """What has been written since the last call, which must be whole elements."""
        html = "".join(self.out)
        self.out.clear()
        return self.finish(html)

    def finish(self, html: str) -> Fragment:
        clean = allowlist.sanitise(html)
        if _SEAL not in clean:
            return clean
        parts = clean.split(_SEAL)
        for index in range(1, len(parts) - 1, 2):
            kind, value = parts[index][0], parts[index][1:]
            parts[index] = (
                self._trusted[int(value)] if kind == _TRUSTED else references.reference(kind, value)
            )
            if kind == references.LINK:
                parts[index - 1] = parts[index - 1].removesuffix(' href="')
                parts[index + 1] = parts[index + 1][1:]
        return "".join(parts)

    def children(self, parent: Node) -> None:
        if not (self.has_joined_runs and self.direction == "rtl"):
            self.nodes(parent.iter(include_text=True))
            return
        for is_joined, pieces in grouped(list(parent.iter(include_text=True))):
            self.out.append('<bdi dir="ltr">' * is_joined)
            self.direction = "ltr" if is_joined else "rtl"
            for piece in pieces:
                if isinstance(piece, str):
                    self.out.append(
                        isolate_html(piece, self.direction, self.origin.language.isolate_signs)
                    )
                    self.prose.append(piece)
                else:
                    self.nodes((piece,))
            self.out.append("</bdi>" * is_joined)
        self.direction = "rtl"

    def nodes(self, nodes: Iterable[Node]) -> None:
        self._depth += 1
        if self._depth > MAX_MARKUP_DEPTH:
            raise TooDeep
        for node in nodes:
            tag = node.tag or ""
            if tag == "-text":
                self._text(node)
            elif handler := self._handlers.get(tag):
                handler(self, node)
            elif tag in allowlist.ATTRIBUTES:
                self.element(node, tag)
            elif tag in allowlist.RENAMED_TAGS:
                self.element(node, allowlist.RENAMED_TAGS[tag])
            elif not node.is_comment_node:
                self.removed(f"<{tag}>", f"<{tag}", f"<{tag.upper()}")
                if tag not in allowlist.DROPPED_WITH_CONTENT:
                    self.children(node)
        self._depth -= 1

    def _text(self, node: Node) -> None:
        text = node.text_content or ""
        if text != "\n" or (self.prose and self.prose[-1] != "\n"):
            if "\n" in text and self.direction:
                before = self.prose[-1][-1:] if self.prose else ""
                after = (
                    node.next.text()[:1] if node.next and text.rstrip(" \t").endswith("\n") else ""
                )
                text = join_wide_lines(text, before, after)
            self.out.append(isolate_html(text, self.direction, self.origin.language.isolate_signs))
        else:
            self.out.append(text)
        self.prose.append(text)

    def element(self, node: Node, tag: str, attributes: Attributes | None = None) -> None:
        """Writes `node` as `tag`, with its own permitted attributes unless others are given."""
        if attributes is None:
            attributes = self.permitted(node, tag)
        self.out.append(start_tag(tag, attributes) if attributes else f"<{tag}>")
        if tag not in allowlist.VOID_TAGS:
            outer = self.direction
            if "dir" in attributes or tag == "bdi":
                self.direction = (
                    attributes["dir"]
                    if attributes.get("dir") in ("ltr", "rtl") and tag != "bdo"
                    else ""
                )
            if tag in _HOLDS_A_LINE:
                self.line(node)
            else:
                self.children(node)
            self.direction = outer
            self.out.append(f"</{tag}>")
        if tag in allowlist.BLOCK_TAGS:
            self.has_blocks = True
            self.prose.append("\n")
        elif tag == "br":
            self.prose.append("\n")

    def line(self, node: Node) -> None:
        """Writes the children of a node that holds a line of text. A wholly Latin one keeps its own punctuation."""
        if (
            self.direction == "rtl"
            and is_all_ltr(node.text())
            and not any(child.tag in allowlist.BLOCK_TAGS for child in node.iter())
        ):
            self.out.append('<bdi dir="ltr">')
            self.direction = "ltr"
            self.children(node)
            self.direction = "rtl"
            self.out.append("</bdi>")
        else:
            self.children(node)

    def permitted(self, node: Node, tag: str, taken: tuple[str, ...] = ()) -> Attributes:
        """The attributes that may stay. Those in `taken` are left to the caller."""
        kept: Attributes = {}
        for name, typed in node.attributes.items():
            value = typed or ""
            if name in taken or name in allowlist.SPENT_ATTRIBUTES:
                continue
            if name == "align" and value.lower() in _ALIGNMENTS:
                kept["style"] = f"text-align:{_ALIGNMENTS[value.lower()]};{kept.get('style', '')}"
            elif name not in allowlist.ATTRIBUTES[tag] or not _is_allowed_value(name, value):
                self.removed(
                    f"the attribute '{name}' of <{node.tag}>", f'{name}="{value}"', f"{name}=", name
                )
            elif name == "id":
                if value.strip():
                    kept[name] = self.identify(value)
            elif name in _ID_LISTS:
                ids = self.workspace.ids
                kept[name] = " ".join(
                    sealed(references.ID_PREFIX) + self._id_in_page(word, ids)
                    for word in value.split()
                )
            elif name == "style":
                kept[name] = kept.get(name, "") + self.style(value)
            else:
                kept[name] = value.lower() if name == "dir" else value
        return kept

    @staticmethod
    def _id_in_page(typed: str, ids: dict[str, str]) -> str:
        typed = normalize("NFC", typed)
        return ids.get(typed) or (f"x-{typed}" if typed.startswith(THEME_ID_PREFIX) else typed)

    def claim(self, typed: str) -> str:
        wanted = as_id(typed)
        name = self.workspace.claim_id(wanted)
        if name != wanted:
            hint = "Give each element its own id. Ids that start with 'cg-' are the theme's."
            self.warn(
                Code.DUPLICATE_ANCHOR,
                f"The id '{typed}' is taken, so it became '{name}'.",
                hint,
                f"#{typed}}}",
                typed,
            )
        return name

    def identify(self, typed: str) -> str:
        return sealed(references.ID_PREFIX) + self.claim(typed)

    def style(self, css: str, prefix: str = "") -> str:
        if css.startswith("text-align:") and (side := css[11:]) in _ALIGNMENTS:
            # Markdown's `:--` means the side on which lines start.
            return f"text-align:{_ALIGNMENTS[side]}"
        from coursegen.markup.css import StyleFilter

        return StyleFilter(prefix, lambda what: self.removed(what, "style=")).declarations(css)


def _is_allowed_value(name: str, value: str) -> bool:
    if name == "role":
        return value in allowlist.ROLES
    if name == "cite":
        return value.startswith(("https://", "http://"))
    return name != "dir" or value.lower() in ("ltr", "rtl", "auto")
