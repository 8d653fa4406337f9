"""Code: inline, and in blocks, which go to the directive of their language."""

from coursegen.markup.directives import Fence
from coursegen.markup.lines import offset_of
from coursegen.markup.nodes import Node, classes_of, start_tag
from coursegen.markup.options import parse_options
from coursegen.markup.writer import Writer

LISTING_OPTIONS = (
    *("title", "highlight", "numbers"),
    *("file", "lines", "region"),
    *("run", "continue", "files", "fails"),
)

_TOKEN_TAGS = frozenset({"pre", "code", "span", "br", "div", "-comment"})
_READ_HERE = ("class", "style", "tabindex", "data-info", "data-lang")


def inline_code(writer: Writer, node: Node) -> None:
    """It runs left to right in any text."""
    tag = node.tag or ""
    if tag == "tt":
        tag = "code"
    attributes = writer.permitted(node, tag)
    if writer.direction != "ltr":
        attributes.setdefault("dir", "ltr")
    writer.element(node, tag, attributes)


def foreign_code_block(writer: Writer, node: Node) -> None:
    """Another tool's wrapper: its options are kept, and its buttons and colours dropped."""
    language = node.attributes.get("data-lang") or ""
    options = _wrapper_options(node)
    pending = list(node.iter(include_text=True))[::-1]
    while pending:
        child = pending.pop()
        if child.tag == "pre":
            code_block(writer, child, language, options)
        elif child.is_element_node and child.css_first("pre"):
            pending += list(child.iter(include_text=True))[::-1]
        elif not _is_chrome(child):
            writer.nodes([child])


def _wrapper_options(node: Node) -> dict[str, str]:
    attributes = node.attributes
    options = {}
    for name in LISTING_OPTIONS:
        if f"data-{name}" in attributes:
            options[name] = attributes[f"data-{name}"] or ""
    if options.get("run") in ("false", "0", "no"):
        del options["run"]
    if title := node.css_first(".code-title, .code-file, .code-filename"):
        options.setdefault("title", title.text().strip())
    return options


def _is_chrome(node: Node) -> bool:
    if not node.is_element_node:
        return False
    return node.tag == "button" or not {"code-head", "code-title"}.isdisjoint(classes_of(node))


def code_block(
    writer: Writer, node: Node, language: str = "", options: dict[str, str] | None = None
) -> None:
    """A `pre`. `language` and `options` are those of a wrapper around it."""
    elements = list(node.traverse())
    if any(element.tag not in _TOKEN_TAGS for element in elements):
        _marked_up(writer, node)
        return
    options = dict(options or {})
    element_id = ""
    offset = offset_of(node)
    for element in elements:
        if element.tag in ("br", "-comment"):
            continue
        kept = writer.permitted(element, element.tag or "", taken=_READ_HERE)
        element_id = element_id or kept.get("id", "")
        language = language or _language_of(element)
        if "data-info" in element.attributes:
            options |= parse_options(element.attributes["data-info"] or "")
            # The fence's own line comes first.
            offset += 1
    _break_lines(elements)
    fence = Fence(language, node, options, node.text(), offset, element_id)
    directive = writer.workspace.directives.fence(language)
    writer.place(directive.compile(writer, fence), directive.scripts)


def _language_of(element: Node) -> str:
    for name in classes_of(element):
        if name.startswith(("language-", "lang-")):
            return name.partition("-")[2]
    return element.attributes.get("data-lang") or ""


def _break_lines(elements: list[Node]) -> None:
    """Other tools end a line with `br`, or put each in a `div`."""
    for element in elements:
        if element.tag == "br":
            element.replace_with("\n")
        elif element.tag == "div" and not _ends_its_line(element):
            element.insert_after("\n")


def _ends_its_line(div: Node) -> bool:
    return div.text().endswith("\n") or bool(div.next and div.next.is_text_node)


def _marked_up(writer: Writer, node: Node) -> None:
    """Preformatted text with links or emphasis of its own keeps them, and is not highlighted."""
    writer.has_blocks = True
    writer.out.append('<div class="code-block" dir="ltr">')
    writer.out.append(start_tag("pre", writer.permitted(node, "pre") | {"tabindex": "0"}))
    outer = writer.direction
    writer.direction = ""
    writer.children(node)
    writer.direction = outer
    writer.out.append("</pre></div>")
