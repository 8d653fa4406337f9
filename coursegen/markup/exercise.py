"""Compiles an exercise: its words, its code and its files."""

from msgspec.structs import asdict, replace

from coursegen.markup.elements.code import listing_html
from coursegen.markup.fragments import compile_field, compile_plain
from coursegen.markup.highlight import highlight, highlight_lines
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.digest import digest_of
from coursegen.model.document import FieldPath, Unreadable
from coursegen.model.lesson import Check, Exercise, Item
from coursegen.model.records import WebCode
from coursegen.model.resolved import Origin, ResolvedExercise, Rich
from coursegen.validate.exercise import BLANK, GRADED_WEB_MODES, web_mode


def compile_exercise(workspace: Workspace, resolved: ResolvedExercise, origin: Origin) -> Exercise:
    record = resolved.record
    kind = record.kind or ""
    mode = web_mode(record) if kind == "web" else ""
    exercise = Exercise(
        kind=kind,
        graded=kind != "web" or mode in GRADED_WEB_MODES,
        title=compile_plain(workspace, resolved.title),
        prompt=compile_field(workspace, resolved.prompt),
        hints=[compile_field(workspace, hint) for hint in resolved.hints],
        explanation=compile_field(workspace, resolved.explanation),
        mode=mode,
        language=record.language or "",
    )
    if kind == "order":
        return replace(
            exercise,
            items=_shuffled(_items(workspace, resolved, "items")),
            correct=record.items or [],
        )
    if kind == "choice":
        correct = record.correct or []
        multiple = bool(record.multiple) or len(correct) > 1
        return replace(
            exercise,
            items=_items(workspace, resolved, "options"),
            correct=correct,
            multiple=multiple,
        )
    if kind == "spot-bug":
        lines = highlight_lines((record.code or "").removesuffix("\n"), exercise.language)
        return replace(exercise, lines=lines, bug_lines=sorted(set(record.bug_lines or [])))
    if kind == "fill":
        parts = BLANK.split((record.template or "").removesuffix("\n"))
        template = [int(part) if index % 2 else part for index, part in enumerate(parts)]
        return replace(
            exercise, template=template, blanks=[blank.answers for blank in record.blanks or []]
        )

    solution = _code(workspace, resolved, "solution", origin)
    paths = [
        _find(workspace, name, origin, resolved.origins["files"], ("exercise", "files", index))
        for index, name in enumerate(record.files or [])
    ]
    return replace(
        exercise,
        checks=[
            Check(
                check.id,
                check.test or "",
                compile_field(workspace, resolved.labels.get(check.id))
                or compile_plain(workspace, Rich(check.id, origin, ())),
            )
            for check in record.checks or []
            if kind != "sql"
        ],
        files=[workspace.publish(path) for path in paths if path],
        starter=_code(workspace, resolved, "starter", origin) or dict.fromkeys(solution, ""),
        solution=solution,
        solution_html="".join(
            listing_html(
                highlight(code.removesuffix("\n"), language),
                language,
                language.upper() * (len(solution) > 1),
            )
            for language, code in solution.items()
        ),
        order_matters=bool(record.order_matters),
    )


def _items(workspace: Workspace, resolved: ResolvedExercise, key: str) -> list[Item]:
    items = []
    for index, name in enumerate(getattr(resolved.record, key) or []):
        words = resolved.item_text.get(name)
        text = (words and words.text) or Rich(name, resolved.origins[key], ("exercise", key, index))
        items.append(
            Item(
                name,
                compile_field(workspace, text),
                compile_field(workspace, words.why if words else None),
            )
        )
    return items


def _shuffled(items: list[Item]) -> list[Item]:
    """The same on every build, and never the right order."""
    shuffled = sorted(items, key=lambda item: digest_of(item.id))
    return shuffled[1:] + shuffled[:1] if shuffled == items else shuffled


def _find(
    workspace: Workspace, name: str, reader: Origin, author: Origin, at: FieldPath
) -> str | None:
    """A translation may have its own copy of a file that its source names."""
    path = workspace.files.find(
        name, reader.data_folders[:1] + author.data_folders + author.folders
    )
    if path is None:
        hint = "Put it in the language's folder, or in the course's assets/ folder."
        author.document.error(
            Code.MISSING_FILE, f"The file '{name}' is not in this course.", at, hint
        )
    return path


def _code(
    workspace: Workspace, resolved: ResolvedExercise, key: str, origin: Origin
) -> dict[str, str]:
    record = resolved.record

    def by_language(value: str | WebCode | None) -> dict[str, str]:
        if isinstance(value, WebCode):
            return {language: text for language, text in asdict(value).items() if text is not None}
        return {} if value is None else {"js" if record.kind == "web" else record.kind or "": value}

    code = by_language(getattr(record, key))
    at: FieldPath = ("exercise", f"{key}File")
    for language, name in by_language(getattr(record, f"{key}_file")).items():
        author = resolved.origins[f"{key}_file"]
        if path := _find(workspace, name, origin, author, at):
            try:
                code[language] = workspace.files.text(path)
            except Unreadable as fault:
                origin.document.error(fault.code, f"{name}: {fault.message}", at, fault.hint)
    return code
