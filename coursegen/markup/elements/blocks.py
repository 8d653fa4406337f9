"""Callouts, tabs, figures, tables, checklists and questions placed in the body."""

from collections.abc import Iterator
from contextlib import contextmanager

from coursegen.markup.bidi import escape_text
from coursegen.markup.elements import headings
from coursegen.markup.writer import Node, Writer, classes_of, sealed, start_tag
from coursegen.model.codes import Code
from coursegen.model.diagnostic import suggest
from coursegen.model.references import CALLOUT_TITLES, ID_PREFIX, QUESTION, STRING

_LONGEST_NAME = 120
_FOLDED = ("solution", "instructor")


@contextmanager
def _outside_toc(writer: Writer) -> Iterator[None]:
    was_in_toc, writer.in_toc = writer.in_toc, False
    yield
    writer.in_toc = was_in_toc
    writer.has_blocks = True


def _content(node: Node) -> list[Node]:
    """A node's children, from the first that shows anything."""
    children = list(node.iter(include_text=True))
    is_blank = [
        child.is_comment_node or (child.is_text_node and not child.text().strip())
        for child in children
    ]
    return children[is_blank.index(False) :] if False in is_blank else []


def _title(writer: Writer, tag: str, css_class: str, title: Node | None, label: str = "") -> None:
    attributes = {"class": css_class}
    if title and (title.tag in headings.TAGS or title.attributes.get("id")):
        attributes["id"] = sealed(ID_PREFIX) + headings.heading_id(writer, title)
    writer.out += start_tag(tag, attributes), label
    if title:
        writer.out.append("<span>")
        writer.line(title)
        writer.out.append("</span>")
    writer.out.append(f"</{tag}>")
    writer.prose.append("\n")


def callout(writer: Writer, node: Node) -> None:
    name = next((word[8:] for word in classes_of(node) if word.startswith("callout-")), "note")
    kind = name.lower() if name.lower() in CALLOUT_TITLES else "plain"
    content = _content(node)
    has_title = content and (
        content[0].tag in headings.TAGS
        or (content[0].is_element_node and "callout-title" in classes_of(content[0]))
    )
    title = content.pop(0) if has_title else None
    if kind == "plain":
        label = f'<bdi class="callout-label">{escape_text(name)}</bdi> '
    else:
        label = "" if title else sealed(STRING, f"{writer.origin.language.code}:{kind}")
    tag, title_tag = ("details", "summary") if kind in _FOLDED else ("aside", "p")
    attributes = writer.permitted(node, "aside", taken=("class", "role")) | {
        "class": f"callout callout-{kind}"
    }
    writer.out.append(
        start_tag(tag, attributes if kind in _FOLDED else attributes | {"role": "note"})
    )
    with _outside_toc(writer):
        _title(writer, title_tag, "callout-title", title, label)
        writer.nodes(content)
    writer.out.append(f"</{tag}>")


def details(writer: Writer, node: Node) -> None:
    with _outside_toc(writer):
        writer.element(node, "details")


def tabs(writer: Writer, node: Node) -> None:
    content = _content(node)
    top = min((child.tag or "" for child in content if child.tag in headings.TAGS), default=None)
    starts = [index for index, child in enumerate(content) if child.tag == top]
    with _outside_toc(writer):
        writer.nodes(content[: starts[0]] if starts else content)
        if not starts:
            return
        writer.out.append('<div class="tabs" data-tabs>')
        for start, end in zip(starts, [*starts[1:], len(content)], strict=True):
            writer.out.append('<div class="tab">')
            _title(writer, "p", "tab-title", content[start])
            writer.nodes(content[start + 1 : end])
            writer.out.append("</div>")
        writer.out.append("</div>")


def figure(writer: Writer, node: Node) -> None:
    outer, writer.in_figure = writer.in_figure, node
    attributes = writer.permitted(node, "figure")
    if classes := [name for name in attributes.pop("class", "").split() if name != "diagram"]:
        attributes["class"] = " ".join(classes)
    writer.element(node, "figure", attributes)
    writer.in_figure = outer


def table(writer: Writer, node: Node) -> None:
    # A wide table scrolls by itself, so the keyboard must be able to reach it.
    writer.out.append('<div class="table-wrap" tabindex="0">')
    writer.element(node, "table")
    writer.out.append("</div>")


def checkbox(writer: Writer, node: Node) -> None:
    if (node.attributes.get("type") or "").lower() != "checkbox":
        writer.removed(
            "<input>", "<input", hint="Only checkboxes stay. Use a quiz to ask for an answer."
        )
        return
    attributes = writer.permitted(node, "input", taken=("name",))
    parent = node.parent
    if parent and parent.tag != "label" and "id" not in attributes:
        words, sibling = "", node.next
        while (
            sibling
            and sibling.tag not in ("input", "br", "ul", "ol")
            and len(words) < _LONGEST_NAME
        ):
            words, sibling = words + sibling.text(), sibling.next
        if words := " ".join(words.split()):
            attributes.setdefault("aria-label", words[:_LONGEST_NAME])
    writer.element(node, "input", attributes)


def questions(writer: Writer, node: Node) -> None:
    workspace = writer.workspace
    named = (node.attributes.get("data-questions") or "").replace(",", " ").split()
    for typed in named or list(workspace.question_ids):
        question = workspace.question_ids.get(typed)
        if question is None or writer.at[0] not in ("html", "markdown"):
            hint = suggest(typed, workspace.question_ids, "Give a question in 'quiz' this id.")
            writer.warn(
                Code.UNKNOWN_QUESTION,
                f"No question has the id '{typed}'.",
                hint,
                f"quiz {typed}",
                typed,
            )
        elif question not in workspace.placed:
            workspace.placed.append(question)
            writer.out.append(sealed(QUESTION, len(workspace.placed) - 1))
    writer.children(node)
