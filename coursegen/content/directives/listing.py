"""A fence in any language that no other directive has: highlighted code, which may be run."""

from msgspec.structs import replace

from coursegen.markup.bidi import isolate_html
from coursegen.markup.directives import Fence, FenceDirective
from coursegen.markup.elements.code import LISTING_OPTIONS
from coursegen.markup.highlight import highlight
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.compiled import Component, Listing, RunBlock
from coursegen.model.diagnostic import nearest
from coursegen.model.document import Unreadable

_RUNTIMES = {
    "python": "python",
    "py": "python",
    "python3": "python",
    "sql": "sql",
    "js": "js",
    "javascript": "js",
}
_NEED_RUN = ("continue", "files", "fails")


def listing(code: str, language: str, title: str = "", run: int | None = None) -> Component:
    """`run` is an index into the unit's run blocks."""
    return Component(
        "directives/listing.html",
        title=isolate_html(title, "ltr"),
        body=highlight(code.removesuffix("\n"), language),
        options={"language": language, "run": run},
    )


class ListingDirective(FenceDirective):
    name = "listing"

    def compile(self, writer: Writer, fence: Fence) -> list[Component]:
        _check_options(writer, fence)
        code = fence.code
        if "file" in fence.options:
            code = _code_from_file(writer, fence)
        run = None
        if "run" in fence.options:
            run = _add_run_block(writer, fence, code.removesuffix("\n") + "\n")
        if writer.is_body:
            _note_listing(writer, fence, code.removesuffix("\n"))
        component = listing(code, fence.language, fence.options.get("title", ""), run)
        if fence.element_id:
            attributes = writer.attribute_fragment({"id": fence.element_id})
            component = replace(component, attributes=attributes)
        return [component]


def _note_listing(writer: Writer, fence: Fence, code: str) -> None:
    workspace = writer.workspace
    passage = writer.fold
    if workspace.headings and not passage:
        passage = workspace.headings[-1].id
    workspace.listings.append(Listing(fence.language, code, writer.at, fence.offset, passage))


def _check_options(writer: Writer, fence: Fence) -> None:
    for name in fence.options:
        if name not in LISTING_OPTIONS and (meant := nearest(name, LISTING_OPTIONS)):
            message = f"Unknown option '{name}' on a code block."
            writer.warn(fence.node, Code.FENCE_OPTION, message, f"Did you mean '{meant}'?", name)
        elif name in _NEED_RUN and "run" not in fence.options:
            message = f"'{name}' does nothing without 'run'."
            writer.warn(fence.node, Code.FENCE_OPTION, message, "Add 'run'.", name)


def _find_file(writer: Writer, fence: Fence, name: str) -> str | None:
    origin = writer.origin
    path = writer.workspace.files.find(name, origin.folders + origin.data_folders)
    if path is None:
        message = f"The file '{name}' is not in this course."
        hint = "Put it beside the lesson, or in the course's assets/ folder."
        writer.report(fence.node, "error", Code.MISSING_FILE, message, hint, name)
    return path


def _code_from_file(writer: Writer, fence: Fence) -> str:
    name = fence.options["file"]
    if fence.code.strip():
        what = f"the code in a block with file={name}"
        writer.removed(fence.node, what, "Leave the block empty.")
    path = _find_file(writer, fence, name)
    if path is None:
        return fence.code
    try:
        return writer.workspace.files.text(path)
    except Unreadable as fault:
        writer.report(fence.node, "error", fault.code, f"{name}: {fault.message}", fault.hint, name)
        return fence.code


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
    replays = []
    if "continue" in fence.options:
        replays = [
            index
            for index, earlier in enumerate(workspace.runs)
            if earlier.language == language and not earlier.fails
        ]
    run = RunBlock(
        language=language,
        code=code,
        line=writer.line_of(fence.node),
        replays=replays,
        files=[workspace.publish(path) for path in paths if path],
        fails="fails" in fence.options,
    )
    workspace.runs.append(run)
    workspace.run_languages.add(language)
    return len(workspace.runs) - 1


DIRECTIVE = ListingDirective()
