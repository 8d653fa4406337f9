"""Walks one parsed field and writes it out again. `markup.elements` has the special elements."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager

from coursegen.markup import allowlist
from coursegen.markup.attributes import permitted_attributes
from coursegen.markup.bidi import has_rtl, is_all_ltr, isolate_html, ltr_tag, possible_factorials
from coursegen.markup.joined_runs import Group, Piece, grouped
from coursegen.markup.lines import offset_of
from coursegen.markup.nodes import Attributes, Node, start_tag
from coursegen.markup.sealing import Sealer, sealed
from coursegen.markup.tags import TooDeep
from coursegen.markup.workspace import Workspace, as_id
from coursegen.markup.writing_systems import join_wide_lines, may_join_lines
from coursegen.model import references
from coursegen.model.codes import Code, Severity
from coursegen.model.compiled import Component, Fragment, Passage
from coursegen.model.document import FieldPath
from coursegen.model.limits import MAX_MARKUP_DEPTH
from coursegen.model.resolved import Origin

Handler = Callable[["Writer", Node], None]

REMOVAL_HINT = (
    "Content cannot run scripts, hold forms or restyle the page. Put code in backticks to show it."
)
_HOLDS_A_LINE = frozenset({"p", "li", "td", "th", "dt", "dd", "figcaption", "caption", "summary"})
_has_only_bare_tags = re.compile(
    r"<\w+>(?:[^<]*+</?(?:code|em|strong)>){0,40}[^<]*+</(?:p|li)>"
).fullmatch


class Writer(Sealer):
    """`out` gathers HTML, and `prose` the plain text. A fault is reported at its node's line."""

    def __init__(
        self, workspace: Workspace, origin: Origin, at: FieldPath, handlers: Mapping[str, Handler]
    ) -> None:
        super().__init__()
        self.workspace = workspace
        self.origin = origin
        self.at = at
        self.out: list[str] = []
        self.prose: list[str] = []
        # Where in `prose` each of the toc's headings starts and ends.
        self.sections: list[tuple[int, int]] = []
        self.folds: list[Passage] = []  # tabs and folded blocks, whose text has left `prose`
        self.fold = ""  # the id of the one that is being written, if one is
        self.details_count = 0
        self.direction: str = origin.language.dir  # empty where the browser is to decide
        self.is_body = False
        self.in_toc = False
        self.in_note = False
        self.in_instructor_note = False
        self.lowers_headings = False
        self.caption: str | None = None  # of the figure that is being written, if one is
        self.has_blocks = False
        self._handlers = handlers
        self._depth = 0

    def line_of(self, node: Node | None) -> int:
        """In the file."""
        return self.origin.document.line_in(self.at, offset_of(node))

    def report(
        self,
        node: Node | None,
        severity: Severity,
        code: Code,
        message: str,
        hint: str,
        subject: str = "",
    ) -> None:
        """Adds a diagnostic to the file that holds the field."""
        line = self.line_of(node)
        self.origin.document.report(severity, code, message, self.at, hint, line, subject)

    def warn(
        self, node: Node | None, code: Code, message: str, hint: str, subject: str = ""
    ) -> None:
        """Like `report`."""
        self.report(node, "warning", code, message, hint, subject)

    def removed(self, node: Node | None, what: str, hint: str = REMOVAL_HINT) -> None:
        """Warns that `what` was left out."""
        self.warn(node, Code.REMOVED_MARKUP, f"{what[0].upper()}{what[1:]} was removed.", hint)

    def take(self) -> Fragment:
        """What has been written since the last call, which must be whole elements."""
        html = "".join(self.out)
        self.out.clear()
        return self.finish(html)

    def fragment(self, nodes: Iterable[Node]) -> Fragment:
        """Writes nodes to a fragment of their own, such as a component's body."""
        outer = self.out
        self.out = []
        self.nodes(nodes)
        fragment = self.take()
        self.out = outer
        return fragment

    def line_fragment(self, node: Node | None) -> Fragment:
        """Likewise for the children of a node that holds a line of text, such as a title."""
        if node is None:
            return ""
        outer = self.out
        self.out = []
        self.line(node)
        fragment = self.take()
        self.out = outer
        return fragment

    def attribute_fragment(self, attributes: Attributes) -> Fragment:
        """For a component's template to put in a start tag."""
        if not attributes:
            return ""
        element = self.finish(f"{start_tag('aside', attributes)}</aside>")
        return element.removeprefix("<aside").removesuffix("></aside>")

    def place(self, components: list[Component], scripts: Iterable[str]) -> None:
        """Writes a reference to each component."""
        for component in components:
            self.out.append(sealed(references.COMPONENT, self.workspace.add_component(component)))
        for script in scripts:
            self.workspace.needs_script(script)
        self.has_blocks = True

    @contextmanager
    def outside_toc(self) -> Iterator[None]:
        """Headings that are written meanwhile do not divide the lesson."""
        outer = self.in_toc
        self.in_toc = False
        yield
        self.in_toc = outer

    @contextmanager
    def in_figure(self, caption: Node | None) -> Iterator[None]:
        """Pictures that are written meanwhile are described by the caption."""
        outer = self.caption
        self.caption = " ".join(caption.text().split()) if caption else ""
        yield
        self.caption = outer

    def children(self, parent: Node) -> None:
        """Writes what is inside a node."""
        nodes = list(parent.iter(include_text=True))
        if self.direction == "rtl" and (groups := grouped(nodes, self.origin.language.arithmetic)):
            self._groups(groups)
        else:
            self.nodes(nodes)

    def _groups(self, groups: list[Group]) -> None:
        for expression, pieces in groups:
            if expression:
                with self._left_to_right(expression):
                    self._pieces(pieces)
            else:
                self._pieces(pieces)

    def _pieces(self, pieces: list[Piece]) -> None:
        for piece in pieces:
            if isinstance(piece, str):
                self.out.append(self._isolated(piece))
                self.prose.append(piece)
            else:
                self.nodes((piece,))

    def _isolated(self, text: str) -> str:
        language = self.origin.language
        return isolate_html(text, self.direction, language.isolate_signs, language.arithmetic)

    @contextmanager
    def _left_to_right(self, text: str) -> Iterator[None]:
        tag = ltr_tag(text)
        self.out.append(f'<{tag} dir="ltr">')
        self.direction = "ltr"
        yield
        self.direction = "rtl"
        self.out.append(f"</{tag}>")

    def nodes(self, nodes: Iterable[Node]) -> None:
        """Writes each node, or reports why not."""
        self._depth += 1
        if self._depth > MAX_MARKUP_DEPTH:
            raise TooDeep
        for node in nodes:
            tag = node.tag or ""
            if tag == "-text":
                self._text(node)
            elif handler := self._handlers.get(tag):
                handler(self, node)
            elif tag in ("p", "li") and self._copied(node):
                continue
            elif tag in allowlist.ATTRIBUTES:
                self.element(node, tag)
            elif tag in allowlist.RENAMED_TAGS:
                self.element(node, allowlist.RENAMED_TAGS[tag])
            elif not node.is_comment_node:
                self.removed(node, f"<{tag}>")
                if tag not in allowlist.DROPPED_WITH_CONTENT:
                    self.children(node)
        self._depth -= 1

    def _copied(self, node: Node) -> bool:
        """Writes a paragraph or item as it is, if nothing in it needs a closer look."""
        if self.direction != "ltr":
            return False
        html = node.html or ""
        if not is_bare_line(html):
            return False
        self.out.append(html)
        self.prose += node.text(), "\n"
        self.has_blocks = True
        return True

    def _text(self, node: Node) -> None:
        text = node.text_content or ""
        is_between_blocks = text == "\n" and (not self.prose or self.prose[-1] == "\n")
        if is_between_blocks:
            self.out.append(text)
        else:
            if "\n" in text and self.direction:
                text = self._without_needless_breaks(node, text)
            if self.direction == "rtl" and "!" in text:
                self._report_factorials(node, text)
            self.out.append(self._isolated(text))
        self.prose.append(text)

    def _report_factorials(self, node: Node, text: str) -> None:
        for term in possible_factorials(text):
            message = f"The '!' of '{term}' is shown on the left, as the sentence's own."
            hint = f"For a factorial, write ${term}$. For an exclamation, put a space before it."
            self.warn(node, Code.BAD_MATH, message, hint, term)

    def _without_needless_breaks(self, node: Node, text: str) -> str:
        before = after = ""
        if self.prose:
            before = self.prose[-1][-1:]
        if node.next and text.rstrip(" \t").endswith("\n"):
            after = node.next.text()[:1]
        return join_wide_lines(text, before, after)

    def element(self, node: Node, tag: str, attributes: Attributes | None = None) -> None:
        """Writes `node` as `tag`, with its own permitted attributes unless others are given."""
        if attributes is None:
            attributes = self.permitted(node, tag)
        self.out.append(start_tag(tag, attributes) if attributes else f"<{tag}>")
        if tag not in allowlist.VOID_TAGS:
            outer = self.direction
            if "dir" in attributes or tag == "bdi":
                self.direction = _direction_within(tag, attributes)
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
        """Writes the line of text in a node. A wholly Latin one keeps its own punctuation."""
        if self.direction == "rtl" and is_all_ltr(node.text()) and not _holds_blocks(node):
            with self._left_to_right(node.text()):
                self.children(node)
        else:
            self.children(node)

    def permitted(self, node: Node, tag: str, taken: tuple[str, ...] = ()) -> Attributes:
        """The attributes that may stay. Those in `taken` are left to the caller."""
        return permitted_attributes(self, node, tag, taken)

    def claim(self, node: Node, typed: str) -> str:
        """The id that a node gets for the one that its author typed."""
        wanted = as_id(typed)
        name = self.workspace.claim_id(wanted)
        if name != wanted:
            message = f"The id '{typed}' is taken, so it became '{name}'."
            hint = "Give each element its own id. Ids that start with 'cg-' are the theme's."
            self.warn(node, Code.DUPLICATE_ANCHOR, message, hint, typed)
        return name

    def identify(self, node: Node, typed: str) -> str:
        """Like `claim`, as an attribute's value."""
        return sealed(references.ID_PREFIX) + self.claim(node, typed)

    def count_figure(self) -> None:
        """A translation should have as many in its body as its source."""
        if self.is_body:
            self.workspace.figures += 1


def _direction_within(tag: str, attributes: Attributes) -> str:
    if tag != "bdo" and attributes.get("dir") in ("ltr", "rtl"):
        return attributes["dir"]
    return ""


def is_bare_line(html: str) -> bool:
    """Whether a paragraph or item would be written just as it is, where text runs left to right."""
    if not _has_only_bare_tags(html):
        return False
    return html.isascii() or not (has_rtl(html) or may_join_lines(html))


def _holds_blocks(node: Node) -> bool:
    return any(child.tag in allowlist.BLOCK_TAGS for child in node.iter())
