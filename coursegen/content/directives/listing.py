"""A fence in any language that no other directive has: highlighted code, which may be run."""

from msgspec.structs import replace

from coursegen.markup.bidi import isolate_html
from coursegen.markup.directives import Fence, FenceDirective
from coursegen.markup.elements.code import LISTING_OPTIONS
from coursegen.markup.excerpts import BadSelection, line_numbers, lines_of, region_of
from coursegen.markup.highlight import highlight, highlight_lines
from coursegen.markup.nodes import Node, start_tag
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.compiled import Component, Listing, RunBlock
from coursegen.model.diagnostic import nearest
from coursegen.model.digest import digest_of
from coursegen.model.document import Unreadable

_RUNTIMES = {
    "python": "python",
    "py": "python",
    "python3": "python",
    "sql": "sql",
    "js": "js",
    "javascript": "js",
}
# Options that do nothing without another.
_NEEDS = {"continue": "run", "files": "run", "fails": "run", "lines": "file", "region": "file"}
_OTHER_TOOLS_NAMES = {"hl_lines": "highlight", "linenums": "numbers", "showLineNumbers": "numbers"}
_LONGEST_NUMBER = 6
_KEY_LENGTH = 8


def listing(code: str, language: str, title: str = "", run: int | None = None) -> Component:
    """`run` is an index into the unit's run blocks."""
    return Component(
        "directives/listing.html",
        title=isolate_html(title, "ltr"),
        body=highlight(code.removesuffix("\n"), language),
        options={"language": language, "run": run},
        is_self_contained=run is None,
    )


class ListingDirective(FenceDirective):
    name = "listing"

    def compile(self, writer: Writer, fence: Fence) -> list[Component]:
        _check_options(writer, fence)
        code = fence.code
        title = fence.options.get("title", "")
        if _names_its_own_file(writer, fence):
            title = title or fence.options["file"]
        else:
            code = code_of(writer, fence)
        run = None
        if "run" in fence.options:
            run = _add_run_block(writer, fence, code.removesuffix("\n") + "\n")
        if writer.is_body:
            _note_listing(writer, fence, code.removesuffix("\n"))
        component = listing(code, fence.language, title, run)
        if "highlight" in fence.options or "numbers" in fence.options:
            component = replace(component, body=_line_by_line(writer, fence, code))
            component.options["links_styles"] = True
        if fence.language == "output" and _follows_listing(fence.node):
            component.options.update(is_output=True, links_styles=True)
        if fence.element_id:
            attributes = writer.attribute_fragment({"id": fence.element_id})
            component = replace(component, attributes=attributes)
        return [component]


def _follows_listing(node: Node) -> bool:
    before = node.prev
    while before and not before.is_element_node and not (before.text_content or "").strip():
        before = before.prev
    return before is not None and before.tag == "pre"


def _line_by_line(writer: Writer, fence: Fence, code: str) -> str:
    """A line's number is an attribute, which a style shows, so that it is never copied."""
    lines = highlight_lines(code.removesuffix("\n"), fence.language)
    marked = _marked_lines(writer, fence, len(lines))
    first = _first_number(writer, fence)
    elements = []
    for index, line in enumerate(lines):
        tag = "mark" if index + 1 in marked else "span"
        attributes = {"class": "code-line"}
        if first is not None:
            attributes["data-number"] = str(first + index)
        elements.append(f"{start_tag(tag, attributes)}{line}</{tag}>")
    return "\n".join(elements)


def _marked_lines(writer: Writer, fence: Fence, count: int) -> set[int]:
    if "highlight" not in fence.options:
        return set()
    try:
        return line_numbers(fence.options["highlight"], count)
    except BadSelection as fault:
        writer.warn(fence.node, Code.FENCE_OPTION, f"In 'highlight', {fault.message}", fault.hint)
        return set()


def _first_number(writer: Writer, fence: Fence) -> int | None:
    """None if the lines are not numbered."""
    typed = fence.options.get("numbers")
    if typed is None:
        return None
    if typed.isdecimal() and len(typed) <= _LONGEST_NUMBER:
        return int(typed)
    if typed:
        message = f"In 'numbers', '{typed}' is no line's number."
        writer.warn(fence.node, Code.FENCE_OPTION, message, "Write 'numbers', or 'numbers=10'.")
    return 1


def _note_listing(writer: Writer, fence: Fence, code: str) -> None:
    workspace = writer.workspace
    passage = writer.fold
    if workspace.headings and not passage:
        passage = workspace.headings[-1].id
    workspace.listings.append(Listing(fence.language, code, writer.at, fence.offset, passage))


def _check_options(writer: Writer, fence: Fence) -> None:
    for name in fence.options:
        if name in _NEEDS and _NEEDS[name] not in fence.options:
            message = f"'{name}' does nothing without '{_NEEDS[name]}'."
            writer.warn(fence.node, Code.FENCE_OPTION, message, f"Add '{_NEEDS[name]}'.", name)
        elif name not in LISTING_OPTIONS and (hint := _hint_for_unknown(fence, name)):
            message = f"Unknown option '{name}' on a code block."
            writer.warn(fence.node, Code.FENCE_OPTION, message, hint, name)


def _hint_for_unknown(fence: Fence, name: str) -> str | None:
    """None for an option that may be meant for another tool."""
    if name[0].isdecimal() and ("highlight" in fence.options or "lines" in fence.options):
        return "Write lines with no spaces, as in 1,3-5."
    if meant := _OTHER_TOOLS_NAMES.get(name) or nearest(name, LISTING_OPTIONS):
        return f"Did you mean '{meant}'?"
    return None


def _names_its_own_file(writer: Writer, fence: Fence) -> bool:
    """In literate programs, `file` says where the block's code goes, and not where it is from."""
    if "file" not in fence.options or not fence.code.strip():
        return False
    return _look_up(writer, fence.options["file"]) is None


def _look_up(writer: Writer, name: str) -> str | None:
    origin = writer.origin
    return writer.workspace.files.find(name, origin.folders + origin.data_folders)


def _find_file(writer: Writer, fence: Fence, name: str) -> str | None:
    path = _look_up(writer, name)
    if path is None:
        message = f"The file '{name}' is not in this course."
        hint = "Put it beside the lesson, or in the course's assets/ folder."
        writer.report(fence.node, "error", Code.MISSING_FILE, message, hint, name)
    return path


def code_of(writer: Writer, fence: Fence) -> str:
    """What a fence holds, or else the file that it names."""
    if "file" not in fence.options:
        return fence.code
    name = fence.options["file"]
    if fence.code.strip():
        what = f"the code in a block with file={name}"
        writer.removed(fence.node, what, "Leave the block empty.")
    path = _find_file(writer, fence, name)
    if path is None:
        return fence.code
    try:
        return _excerpt(writer.workspace.files.text(path), fence.options)
    except Unreadable as fault:
        writer.report(fence.node, "error", fault.code, f"{name}: {fault.message}", fault.hint, name)
    except BadSelection as fault:
        # An error, since the whole file may hold what learners are not to see.
        message = f"{name}: {fault.message}"
        writer.report(fence.node, "error", Code.BAD_VALUE, message, fault.hint, name)
    return fence.code


def _excerpt(code: str, options: dict[str, str]) -> str:
    if "region" in options:
        code = region_of(code, options["region"])
    if "lines" in options:
        code = lines_of(code.removesuffix("\n"), options["lines"])
    return code


def _add_run_block(writer: Writer, fence: Fence, code: str) -> int | None:
    """Returns its index, or None if its language cannot be run."""
    workspace = writer.workspace
    language = _RUNTIMES.get(fence.language.lower())
    if language is None:
        message = f"Code in '{fence.language or 'no language'}' cannot be run."
        writer.warn(fence.node, Code.FENCE_OPTION, message, "'run' works with python, sql and js.")
        return None
    names = filter(None, fence.options.get("files", "").split(","))
    paths = [_find_file(writer, fence, name) for name in names]
    twins = workspace.run_counts[code]
    workspace.run_counts[code] += 1
    run = RunBlock(
        key=digest_of(code, twins)[:_KEY_LENGTH],
        language=language,
        code=code,
        line=writer.line_of(fence.node),
        position=len(workspace.runs),
        continues="continue" in fence.options,
        is_for_instructors=writer.in_instructor_note,
        files=[workspace.publish(path) for path in paths if path],
        fails="fails" in fence.options,
    )
    workspace.runs.append(run)
    workspace.run_languages.add(language)
    return len(workspace.runs) - 1


DIRECTIVE = ListingDirective()
