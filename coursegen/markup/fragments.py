"""The one HTML pass: from a body or a rich field to a sanitised fragment."""

import re
from typing import NamedTuple

from coursegen.markup.bidi import escape_text, isolate_line
from coursegen.markup.elements import HANDLERS
from coursegen.markup.elements.headings import heading_id
from coursegen.markup.elements.links import link_attributes
from coursegen.markup.lines import LineCounter, stamped
from coursegen.markup.markdown import render_line, render_markdown
from coursegen.markup.markdown.foreign import IMPORT_HINT
from coursegen.markup.markdown.reading import Reading
from coursegen.markup.nodes import HEADING_TAGS, Node, plain_text, shown_children, start_tag
from coursegen.markup.sealing import sealed
from coursegen.markup.tags import TooDeep, protect_text
from coursegen.markup.workspace import Workspace, as_id
from coursegen.markup.writer import REMOVAL_HINT, Writer, is_bare_line
from coursegen.model.codes import Code
from coursegen.model.compiled import BLOCKS, Fragment, Passage
from coursegen.model.limits import MAX_MARKUP_DEPTH
from coursegen.model.references import ID_PREFIX
from coursegen.model.resolved import Rich

_has_markdown = re.compile(r"[\n\\`*_\[<&~$]").search
_has_html = re.compile(r"[\n<&]").search
_is_one_tag = re.compile(r"</?\w+ ?/?>").fullmatch  # such as an option in a quiz about HTML
_TAG = re.compile(r"</?\w+>")
# Markdown of this length could nest deeply enough to slow the HTML parser down.
_LONG_TEXT = 1000


class Body(NamedTuple):
    """A compiled body."""

    html: Fragment
    title: str  # the leading heading, if it is to be shown as the title
    passages: list[Passage]
    is_lower_title: bool = False  # that heading is no h1


def compile_body(workspace: Workspace, body: Rich, title: str, *, any_level: bool = False) -> Body:
    """A leading h1 is taken out of the body, unless the lesson's `title` says something else.

    With `any_level`, a leading heading of another level may be the title too.
    """
    writer = Writer(workspace, body.origin, body.at, HANDLERS)
    writer.is_body = writer.in_toc = True
    try:
        root = _parse(writer, body, footnote_prefix=None)
        if workspace.wording:
            workspace.wording.read_body(root)
        typed_ids = (node.id or "" for node in root.css("[id]:not(svg *)"))
        workspace.reserved_ids.update(map(as_id, typed_ids))
        heading = _leading_heading(root, HEADING_TAGS if any_level else ("h1",))
        # The page has its own h1, so the sections of a body that uses them move down.
        writer.lowers_headings = any(
            h1.mem_id != (heading and heading.mem_id) for h1 in root.css("h1")
        )
        is_lower_title = heading is not None and heading.tag != "h1"
        leading = _take_title(writer, root, heading, title)
        # Block by block, since most need no sanitiser.
        blocks = [writer.take()]
        for node in root.iter(include_text=True):
            writer.nodes((node,))
            if node.is_element_node:
                blocks.append(writer.take())
        blocks.append(writer.take())
    except (TooDeep, RecursionError):
        _report_too_deep(body)
        return Body("", "", [])
    return Body("".join(blocks), leading, _passages(writer), is_lower_title)


def compile_field(workspace: Workspace, field: Rich | None) -> Fragment:
    """Phrasing content if it can be, and marked with its language if that is not the unit's."""
    if field is None:
        return ""
    return compile_field_with_text(workspace, field)[0]


def compile_field_with_text(workspace: Workspace, field: Rich) -> tuple[Fragment, str]:
    """Like `compile_field`, with its plain text too."""
    text = field.text.strip()
    has_markup = _has_html(text) if field.origin.is_html else _has_markdown(text)
    if not has_markup or _is_one_tag(text):
        return compile_plain(workspace, field), text
    field = _attributed(workspace, field)
    line = None
    if not field.origin.is_html and "\n" not in text:
        line = render_line(text)
        if _needs_no_pass(line, field):
            return _in_own_language(workspace, field, line, False), _TAG.sub("", line)
    writer = Writer(workspace, field.origin, field.at, HANDLERS)
    try:
        root = _parse_field(writer, field, line)
        if workspace.wording and field.origin.language.code == workspace.lang:
            workspace.wording.read_blocks(root)
        writer.line(_sole_paragraph(root))
    except (TooDeep, RecursionError):
        _report_too_deep(field)
        return "", ""
    html = writer.take()
    return _in_own_language(workspace, field, html, writer.has_blocks), "".join(writer.prose)


def compile_plain(workspace: Workspace, field: Rich | None) -> Fragment:
    """Like `compile_field`, for a text that holds no markup."""
    if field is None:
        return ""
    field = _attributed(workspace, field)
    language = field.origin.language
    text = field.text.strip()
    html = isolate_line(text, language.dir, language.isolate_signs, language.arithmetic)
    return _in_own_language(workspace, field, html, False)


def compile_link(workspace: Workspace, title: Rich, url: Rich) -> Fragment:
    """A link that a record gives as two fields."""
    writer = Writer(workspace, url.origin, url.at, HANDLERS)
    opening = start_tag("a", link_attributes(writer, None, url.text))
    return writer.finish(f"{opening}{writer.trusted(compile_plain(workspace, title))}</a>")


def _attributed(workspace: Workspace, field: Rich) -> Rich:
    if workspace.wording:
        return workspace.wording.read_field(field)
    return field


def _in_own_language(workspace: Workspace, field: Rich, html: str, has_blocks: bool) -> Fragment:
    language = field.origin.language
    marks = ""
    if language.code != workspace.lang:
        marks = f' lang="{escape_text(language.tag)}" dir="{language.dir}"'
    if has_blocks:
        return f"{BLOCKS}{marks}>{html}</div>"
    if marks and html:
        return f"<span{marks}>{html}</span>"
    return html


def _needs_no_pass(line: str, field: Rich) -> bool:
    """Whether Markdown's own code and emphasis are all that a line holds."""
    if field.origin.language.dir != "ltr" or "<" in field.text or "&" in line or "\n" in line:
        return False
    return is_bare_line(f"<p>{line}</p>")


def _parse_field(writer: Writer, field: Rich, line: str | None) -> Node:
    """`line` is its HTML, if it is one line of Markdown."""
    if field.origin.is_html:
        return _parse(writer, field, footnote_prefix=None, is_trimmed=True)
    if line is not None:
        return _parse_html(writer, line, field.text, has_lines=False)
    writer.workspace.footnote_scopes += 1
    return _parse(writer, field, str(writer.workspace.footnote_scopes), is_trimmed=True)


def _parse(
    writer: Writer, field: Rich, footnote_prefix: str | None, *, is_trimmed: bool = False
) -> Node:
    document = field.origin.document
    has_lines = field.at in document.text_starts
    html = field.text
    if not field.origin.is_html:
        workspace = writer.workspace
        shows_notes = workspace.settings.shows_instructor_notes
        reading = Reading(workspace.directives, footnote_prefix, has_lines, shows_notes)
        html = render_markdown(field.text, reading)
        workspace.has_instructor_notes |= reading.has_instructor_notes
        for problem in reading.problems:
            line = document.line_in(field.at, problem.offset)
            document.report(
                problem.severity, problem.code, problem.message, field.at, problem.hint, line
            )
    return _parse_html(writer, html, field.text, has_lines=has_lines, is_trimmed=is_trimmed)


def _parse_html(
    writer: Writer, html: str, typed: str, *, has_lines: bool, is_trimmed: bool = False
) -> Node:
    """`has_lines` says that the file holds the text line for line."""
    if "<" in typed or len(typed) > _LONG_TEXT:
        html = _protected(writer, html)
    if has_lines:
        html = stamped(html)
    if is_trimmed:
        html = html.strip()
    root = writer.workspace.scratch.body
    assert root
    root.inner_html = html
    return root


def _protected(writer: Writer, html: str) -> str:
    document = writer.origin.document
    counter = LineCounter(html)

    def warn(position: int, code: Code, message: str) -> None:
        line = document.line_in(writer.at, counter.offset_at(position))
        hint = IMPORT_HINT if code is Code.FOREIGN_MARKUP else REMOVAL_HINT
        document.warn(code, message, writer.at, hint, line)

    return protect_text(html, warn)


def _sole_paragraph(root: Node) -> Node:
    """A field of one bare paragraph is just its text."""
    first = root.first_child
    if first and first.tag == "p" and not first.next and not first.attributes:
        return first
    return root


def _take_title(writer: Writer, root: Node, heading: Node | None, title: str) -> str:
    """Returns its words, and leaves its anchor and its footnotes in its place."""
    if heading is None or title.casefold() not in ("", plain_text(heading).casefold()):
        return ""
    words = plain_text(heading)
    peers = HEADING_TAGS[: HEADING_TAGS.index(heading.tag or "") + 1]
    if heading.tag != "h1" and len(root.css(",".join(peers))) > 1:
        return words  # it heads the first of several sections too, and stays
    anchor = sealed(ID_PREFIX) + heading_id(writer, heading)
    writer.out.append(start_tag("span", {"id": anchor}) + "</span>")
    writer.nodes(heading.css("sup.footnote-ref"))
    heading.decompose()
    return words


def _leading_heading(root: Node, tags: tuple[str, ...]) -> Node | None:
    for node in shown_children(root)[:1]:
        if node.tag == "div":
            return _leading_heading(node, tags)
        if node.tag in tags and plain_text(node) and not node.css_first("img, svg, script"):
            return node
    return None


def _passages(writer: Writer) -> list[Passage]:
    starts = [0, *(heading_end for _, heading_end in writer.sections)]
    ends = [*(heading_start for heading_start, _ in writer.sections), len(writer.prose)]
    texts = [
        "".join(writer.prose[start:end]).strip() for start, end in zip(starts, ends, strict=True)
    ]
    passages = [Passage("", "", texts[0])]
    for heading, text in zip(writer.workspace.headings, texts[1:], strict=True):
        passages.append(Passage(heading.id, heading.text, text))
    return passages + writer.folds


def _report_too_deep(field: Rich) -> None:
    message = f"Markup is nested more than {MAX_MARKUP_DEPTH} deep."
    hint = "Look for tags or ':::' blocks that are never closed."
    field.origin.document.error(Code.TOO_DEEP, message, field.at, hint)
