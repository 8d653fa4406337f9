"""Code: inline, in blocks, and in blocks that the learner can run."""

import re

from coursegen.markup.bidi import isolate_html
from coursegen.markup.highlight import highlight
from coursegen.markup.writer import Node, Writer, classes_of, sealed, start_tag
from coursegen.model.codes import Code
from coursegen.model.diagnostic import nearest
from coursegen.model.document import Unreadable
from coursegen.model.lesson import Asset, Listing, RunBlock
from coursegen.model.references import RUN

_OPTION = re.compile(r"""([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_OPTIONS = ("title", "file", "run", "continue", "files", "fails")
_RUNNABLE = {
    "python": "python",
    "py": "python",
    "python3": "python",
    "sql": "sql",
    "js": "js",
    "javascript": "js",
}
_TOKEN_TAGS = frozenset({"pre", "code", "span", "br", "div", "-comment"})


def listing_html(
    highlighted: str, language: str, title: str = "", after: str = "", element_id: str = ""
) -> str:
    attributes = {"class": "code-block", "dir": "ltr"} | (
        {"data-lang": language} if language else {}
    )
    head = f'<div class="code-title">{isolate_html(title, "ltr")}</div>' if title else ""
    code = start_tag("code", {"class": f"language-{language}"} if language else {})
    opening = start_tag("div", attributes | ({"id": element_id} if element_id else {}))
    return f'{opening}{head}<pre tabindex="0">{code}{highlighted}</code></pre>{after}</div>'


def inline_code(writer: Writer, node: Node) -> None:
    tag = "code" if node.tag == "tt" else node.tag or ""
    attributes = writer.permitted(node, tag)
    if writer.direction != "ltr":
        attributes.setdefault("dir", "ltr")
    writer.element(node, tag, attributes)


def foreign_code_block(writer: Writer, node: Node) -> None:
    """Another tool's wrapper: its options are kept, and its buttons and colours dropped."""
    attributes = node.attributes
    options = {
        name: attributes[f"data-{name}"] or "" for name in _OPTIONS if f"data-{name}" in attributes
    }
    if options.get("run") in ("false", "0", "no"):
        del options["run"]
    if title := node.css_first(".code-title, .code-file, .code-filename"):
        options.setdefault("title", title.text().strip())
    pending = list(node.iter(include_text=True))[::-1]
    while pending:
        child = pending.pop()
        if child.tag == "pre":
            code_block(writer, child, attributes.get("data-lang") or "", options)
        elif not child.is_element_node:
            writer.nodes([child])
        elif child.css_first("pre"):
            pending += list(child.iter(include_text=True))[::-1]
        elif child.tag != "button" and not {"code-head", "code-title"} & set(classes_of(child)):
            writer.nodes([child])


def code_block(
    writer: Writer, node: Node, language: str = "", options: dict[str, str] | None = None
) -> None:
    writer.has_blocks = True
    inner = list(node.traverse())
    if any(child.tag not in _TOKEN_TAGS for child in inner):
        _marked_up(writer, node)
        return
    options = dict(options or {})
    element_id = ""
    for part in inner:
        if part.tag == "br":
            part.replace_with("\n")
        elif part.tag != "-comment":
            if (
                part.tag == "div"
                and not part.text().endswith("\n")
                and not (part.next and part.next.is_text_node)
            ):
                part.insert_after("\n")
            own = writer.permitted(
                part, part.tag or "", taken=("class", "style", "tabindex", "data-info", "data-lang")
            )
            element_id = element_id or own.get("id", "")
            named = (
                name.partition("-")[2]
                for name in classes_of(part)
                if name.startswith(("language-", "lang-"))
            )
            language = language or next(named, "") or part.attributes.get("data-lang") or ""
            for match in _OPTION.finditer(part.attributes.get("data-info") or ""):
                options[match[1]] = (match[2] or match[3] or match[4] or "").rstrip(",")
    code, controls = node.text(), ""
    if options:
        _check_options(writer, options)
        if "file" in options:
            code = _code_from_file(writer, options["file"], code)
        if "run" in options:
            controls = _run_block(writer, language, code.removesuffix("\n") + "\n", options)
    code = code.removesuffix("\n")
    headings = writer.workspace.headings
    writer.workspace.listings.append(Listing(language, code, headings[-1].id if headings else ""))
    highlighted, title = highlight(code, language), options.get("title", "")
    if controls or element_id:
        writer.out.append(
            listing_html(writer.trusted(highlighted), language, title, controls, element_id)
        )
    else:
        writer.out.append(writer.trusted(listing_html(highlighted, language, title)))


def _marked_up(writer: Writer, node: Node) -> None:
    """Preformatted text with links or emphasis of its own keeps them, and is not highlighted."""
    writer.out += (
        '<div class="code-block" dir="ltr">',
        start_tag("pre", writer.permitted(node, "pre") | {"tabindex": "0"}),
    )
    outer, writer.direction = writer.direction, ""
    writer.children(node)
    writer.direction = outer
    writer.out.append("</pre></div>")


def _check_options(writer: Writer, options: dict[str, str]) -> None:
    for name in options:
        if name not in _OPTIONS and (meant := nearest(name, _OPTIONS)):
            writer.warn(
                Code.FENCE_OPTION,
                f"Unknown option '{name}' on a code block.",
                f"Did you mean '{meant}'?",
                f" {name}",
            )
        elif name in ("continue", "files", "fails") and "run" not in options:
            writer.warn(
                Code.FENCE_OPTION, f"'{name}' does nothing without 'run'.", "Add 'run'.", f" {name}"
            )


def _find(writer: Writer, name: str) -> str | None:
    origin = writer.origin
    path = writer.workspace.files.find(name, origin.folders + origin.data_folders)
    if path is None:
        line = origin.document.find(writer.at, f"={name}", name)
        hint = "Put it beside the lesson, or in the course's assets/ folder."
        origin.document.error(
            Code.MISSING_FILE, f"The file '{name}' is not in this course.", writer.at, hint, line
        )
    return path


def _code_from_file(writer: Writer, name: str, typed: str) -> str:
    if typed.strip():
        writer.removed(
            f"the code in a block with file={name}", f"file={name}", hint="Leave the block empty."
        )
    if (path := _find(writer, name)) is None:
        return typed
    try:
        return writer.workspace.files.text(path)
    except Unreadable as fault:
        document = writer.origin.document
        document.error(
            fault.code,
            f"{name}: {fault.message}",
            writer.at,
            fault.hint,
            document.find(writer.at, name),
        )
        return typed


def _run_block(writer: Writer, typed_language: str, code: str, options: dict[str, str]) -> str:
    workspace = writer.workspace
    if not (language := _RUNNABLE.get(typed_language.lower())):
        message = f"Code in '{typed_language or 'no language'}' cannot be run."
        writer.warn(
            Code.FENCE_OPTION,
            message,
            "'run' works with python, sql and js.",
            f"{typed_language} run",
        )
        return ""
    files: list[Asset] = [
        workspace.publish(path)
        for name in options.get("files", "").split(",")
        if name and (path := _find(writer, name))
    ]
    earlier = [
        index
        for index, run in enumerate(workspace.runs)
        if run.language == language and not run.fails
    ]
    first_line = code.partition("\n")[0]
    line = writer.origin.document.find(
        writer.at, f"{typed_language} run", f"{typed_language},run", first_line
    )
    workspace.runs.append(
        RunBlock(
            language,
            code,
            line,
            earlier if "continue" in options else [],
            files,
            "fails" in options,
        )
    )
    return sealed(RUN, len(workspace.runs) - 1)
