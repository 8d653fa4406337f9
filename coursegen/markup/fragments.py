"""The one HTML pass: from a body or a rich field to a sanitised fragment."""

import re
from contextlib import suppress
from typing import NamedTuple

from coursegen.markup.bidi import escape_text, isolate_line
from coursegen.markup.elements import HANDLERS
from coursegen.markup.elements.headings import heading_id, plain_text
from coursegen.markup.elements.links import link_attributes
from coursegen.markup.joined_runs import may_have_joined_runs
from coursegen.markup.markdown import Problem, render_line, render_markdown
from coursegen.markup.tags import TooDeep, protect_text
from coursegen.markup.workspace import Workspace, as_id
from coursegen.markup.writer import REMOVAL_HINT, Node, Writer, sealed, start_tag
from coursegen.model.codes import Code
from coursegen.model.lesson import BLOCKS, Fragment, Passage
from coursegen.model.limits import MAX_MARKUP_DEPTH
from coursegen.model.references import ID_PREFIX
from coursegen.model.resolved import Rich

_has_markdown = re.compile(r"[\n\\`*_\[<&~$]").search
_has_html = re.compile(r"[\n<&]").search
_is_one_tag = re.compile(r"</?\w+ ?/?>").fullmatch  # such as an option in a quiz about HTML


class Body(NamedTuple):
    html: Fragment
    title: str  # the leading h1, if it is to be shown as the title
    passages: list[Passage]


def render_ahead(markdown: str, rendered: dict[str, str]) -> None:
    """A body with a fault is left for `compile_body`, which reports it."""
    problems: list[Problem] = []
    with suppress(TooDeep, RecursionError):
        html = render_markdown(markdown, problems)
        if not problems:
            rendered[markdown] = html


def compile_body(workspace: Workspace, body: Rich, title: str) -> Body:
    """A leading h1 is taken out of the body, unless the lesson has a `title` that says something else."""
    writer = Writer(workspace, body.origin, body.at, HANDLERS)
    writer.in_toc = True
    leading = ""
    try:
        html = (
            body.text
            if body.origin.is_html
            else workspace.rendered.get(body.text) or _render(writer, body, None)
        )
        root = _parse(writer, html, body.text)
        workspace.reserved_ids.update(as_id(node.id or "") for node in root.css("[id]:not(svg *)"))
        if (first := _leading_h1(root)) and title.casefold() in ("", plain_text(first).casefold()):
            leading = plain_text(first)
            writer.out.append(
                start_tag("span", {"id": sealed(ID_PREFIX) + heading_id(writer, first)}) + "</span>"
            )
            for note in first.css("sup.footnote-ref"):
                writer.nodes((note,))
            first.decompose()
        blocks = [writer.take()]
        for node in root.iter(include_text=True):
            writer.nodes((node,))
            if node.is_element_node:
                blocks.append(writer.take())
        blocks.append(writer.take())
    except (TooDeep, RecursionError):
        _too_deep(body)
        return Body("", "", [])
    return Body("".join(blocks), leading, _passages(writer))


def compile_field(workspace: Workspace, field: Rich | None) -> Fragment:
    return compile_field_with_text(workspace, field)[0] if field else ""


def compile_field_with_text(workspace: Workspace, field: Rich) -> tuple[Fragment, str]:
    text, origin = field.text.strip(), field.origin
    if not (_has_html if origin.is_html else _has_markdown)(text) or _is_one_tag(text):
        return compile_plain(workspace, field), text
    writer = Writer(workspace, origin, field.at, HANDLERS)
    try:
        root = _parse(writer, text if origin.is_html else _render_field(writer, field), text)
        only = root.first_child
        is_paragraph = only and only.tag == "p" and not only.next and not only.attributes
        writer.line(only if only and is_paragraph else root)
    except (TooDeep, RecursionError):
        _too_deep(field)
        return "", ""
    html = writer.take()
    return _in_own_language(workspace, field, html, writer.has_blocks), "".join(writer.prose)


def compile_plain(workspace: Workspace, field: Rich | None) -> Fragment:
    if field is None:
        return ""
    language = field.origin.language
    html = isolate_line(field.text.strip(), language.dir, language.isolate_signs)
    return _in_own_language(workspace, field, html, False)


def compile_link(workspace: Workspace, title: Rich, url: Rich) -> Fragment:
    writer = Writer(workspace, url.origin, url.at, HANDLERS)
    opening = start_tag("a", link_attributes(writer, url.text))
    return writer.finish(f"{opening}{writer.trusted(compile_plain(workspace, title))}</a>")


def _in_own_language(workspace: Workspace, field: Rich, html: str, has_blocks: bool) -> Fragment:
    language = field.origin.language
    marks = (
        ""
        if language.code == workspace.lang
        else f' lang="{escape_text(language.tag)}" dir="{language.dir}"'
    )
    if has_blocks:
        return f"{BLOCKS}{marks}>{html}</div>"
    return f"<span{marks}>{html}</span>" if marks and html else html


def _render_field(writer: Writer, field: Rich) -> str:
    if "\n" not in (text := field.text.strip()):
        return render_line(text)
    writer.workspace.footnote_scopes += 1
    return _render(writer, field, str(writer.workspace.footnote_scopes)).strip()


def _render(writer: Writer, field: Rich, footnote_prefix: str | None) -> str:
    problems: list[Problem] = []
    html = render_markdown(field.text, problems, footnote_prefix)
    document = field.origin.document
    for problem in problems:
        is_file_body = field.at == ("markdown",) and document.body_offset is not None
        line = (
            document.line_of(field.at) + problem.line
            if is_file_body
            else document.find(field.at, field.text.split("\n")[problem.line].strip())
        )
        document.warn(problem.code, problem.message, field.at, problem.hint, line)
    return html


def _parse(writer: Writer, html: str, typed: str) -> Node:
    if "<" in typed or len(typed) > 1000:
        html = protect_text(
            html,
            lambda place, message: writer.warn(Code.REMOVED_MARKUP, message, REMOVAL_HINT, place),
        )
    writer.has_joined_runs = writer.direction == "rtl" and may_have_joined_runs(html)
    root = writer.workspace.scratch.body
    assert root
    root.inner_html = html
    return root


def _leading_h1(root: Node) -> Node | None:
    for node in root.iter(include_text=True):
        if node.tag == "div":
            return _leading_h1(node)
        if node.is_element_node or (node.is_text_node and node.text().strip()):
            is_plain = (
                node.tag == "h1" and plain_text(node) and not node.css_first("img, svg, script")
            )
            return node if is_plain else None
    return None


def _passages(writer: Writer) -> list[Passage]:
    bounds = [(0, 0), *writer.sections, (len(writer.prose), 0)]
    names = [("", ""), *((heading.id, heading.text) for heading in writer.workspace.headings)]
    return [
        Passage(name, heading, "".join(writer.prose[start:end]).strip())
        for (name, heading), (_, start), (end, _) in zip(names, bounds, bounds[1:], strict=False)
    ]


def _too_deep(field: Rich) -> None:
    message = f"Markup is nested more than {MAX_MARKUP_DEPTH} deep."
    field.origin.document.error(
        Code.TOO_DEEP, message, field.at, "Look for tags or ':::' blocks that are never closed."
    )
