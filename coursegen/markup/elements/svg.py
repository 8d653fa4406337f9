"""SVG figures: inline, inlined from a file, or published as a file."""

import re
from collections.abc import Callable

from selectolax.lexbor import LexborHTMLParser

from coursegen.markup.drawing import Drawing
from coursegen.markup.tags import TooDeep
from coursegen.markup.writer import Attributes, Node, Writer, start_tag
from coursegen.model.codes import Code
from coursegen.model.digest import digest_of
from coursegen.model.document import Unreadable
from coursegen.model.lesson import Asset

_LENGTH = re.compile(r"\s*(\d{1,9}(?:\.\d+)?)\s*(px|pt|pc|mm|cm|in)?\s*")
_PIXELS = {None: 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_VIEW_BOX_WIDTH = re.compile(r"\s*[^\s,]+[\s,]+[^\s,]+[\s,]+(\d{1,9}(?:\.\d+)?)[\s,]")


def figure_caption(writer: Writer) -> str:
    caption = writer.in_figure.css_first("figcaption") if writer.in_figure else None
    return " ".join(caption.text().split()) if caption else ""


def inline_svg(writer: Writer, node: Node) -> None:
    _place(writer, node, Drawing(writer, node, _new_prefix(writer)), "")


def inline_file(
    writer: Writer, path: str, alt: str, image_attributes: Callable[[], Attributes]
) -> bool:
    """Puts an SVG file in the page, where the theme can paint it, unless it has colours of its own."""
    try:
        root = _parse(writer, path)
    except Unreadable:
        return False
    drawing = Drawing(writer, root, _new_prefix(writer), path)
    if not drawing.has_colours:
        own = image_attributes()
        if "id" in own:
            writer.out.append(start_tag("span", {"id": own.pop("id")}) + "</span>")
        for name, separator in (("class", " "), ("style", ";")):
            if name in own:
                drawing.attributes[name] = separator.join(
                    filter(None, (drawing.attributes.get(name), own[name]))
                )
        _place(writer, root, drawing, alt)
    return not drawing.has_colours


def publish_file(writer: Writer, path: str) -> Asset | None:
    """Publishes one of the course's files; an SVG file only after sanitising."""
    if not path.lower().endswith(".svg"):
        return writer.workspace.publish(path)
    try:
        root = _parse(writer, path)
    except Unreadable as fault:
        name = path.rpartition("/")[2]
        writer.warn(
            Code.BAD_SVG,
            f"'{name}' is left out (line {fault.line}). {fault.message}",
            fault.hint,
            name,
        )
        return None
    drawing = Drawing(writer, root, "", path)
    drawing.report()
    attributes = drawing.attributes | _view_box(drawing.attributes)
    html = writer.finish(f"{start_tag('svg', attributes)}{drawing.content}</svg>")
    return writer.workspace.publish(path, _as_xml(html).encode())


def _as_xml(html: str) -> str:
    html = re.sub(
        r"(<foreignObject[^>]*>\s*<\w+)", r'\1 xmlns="http://www.w3.org/1999/xhtml"', html
    )
    html = re.sub(r"(<br(?: [^>]*)?)>", r"\1/>", html).replace("&nbsp;", "&#160;")
    return html.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)


def _parse(writer: Writer, path: str) -> Node:
    from coursegen.markup.svg_file import svg_markup

    try:
        root = LexborHTMLParser(svg_markup(writer.workspace.files.text(path))).css_first("svg")
    except TooDeep:
        raise Unreadable(
            Code.BAD_SVG, "It is nested too deeply.", 1, "Ungroup its shapes."
        ) from None
    assert root
    return root


def _new_prefix(writer: Writer) -> str:
    """Unique in the course, since one page can hold all of its lessons."""
    workspace = writer.workspace
    workspace.drawings += 1
    return f"cg-f{digest_of(workspace.lesson)[:6]}-{workspace.drawings}-"


def _pixels(length: str | None) -> float | None:
    match = _LENGTH.fullmatch(length or "")
    return float(match[1]) * _PIXELS[match[2]] if match else None


def _view_box(attributes: dict[str, str]) -> dict[str, str]:
    """Without a viewBox, a drawing is cropped instead of scaled."""
    width, height = _pixels(attributes.get("width")), _pixels(attributes.get("height"))
    return (
        {"viewBox": f"0 0 {width:g} {height:g}"}
        if width and height and "viewBox" not in attributes
        else {}
    )


def _place(writer: Writer, node: Node, drawing: Drawing, alt: str) -> None:
    drawing.report()
    attributes = {"direction": "ltr"} | drawing.attributes | _view_box(drawing.attributes)
    labels = " ".join(" ".join(drawing.labels).split())
    name = (
        alt
        or attributes.get("aria-label")
        or drawing.title
        or figure_caption(writer)
        or labels[:200]
    )
    if attributes.get("aria-hidden") != "true":
        if not name:
            hint = 'Give it a <title> or a caption. For a decoration, add aria-hidden="true".'
            writer.warn(Code.MISSING_ALT, "The figure has no description.", hint, "<svg")
        attributes |= {"role": "img", "aria-label": name} if name else {"aria-hidden": "true"}
    classes = [
        "drawing",
        "own-colours" if drawing.has_colours else "themed",
        *attributes.get("class", "").split(),
    ]
    attributes["class"] = " ".join(classes)
    box = _VIEW_BOX_WIDTH.match(attributes.get("viewBox", ""))
    if width := _pixels(attributes.get("width")) or (box and float(box[1])):
        attributes["style"] = f"--width:{width:g}px;{attributes.get('style', '')}"
    if (typed := node.attributes.get("id")) and not drawing.file:
        writer.out.append(start_tag("span", {"id": writer.identify(typed)}) + "</span>")
    writer.out.append(f"{start_tag('svg', attributes)}{drawing.content}</svg>")
    writer.prose.append(f" {drawing.title} {labels} ")
    writer.workspace.figures += 1
