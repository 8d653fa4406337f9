"""Rules for each kind of exercise."""

import re
from collections import Counter
from collections.abc import Iterable

from coursegen.model.codes import Code
from coursegen.model.diagnostic import suggest
from coursegen.model.document import Document
from coursegen.model.records import ExerciseRecord
from coursegen.model.resolved import Origin, ResolvedExercise

BLANK = re.compile(r"\{\{(\d{1,4})\}\}")
GRADED_WEB_MODES = ("js", "dom")

_CODE = ("starter", "solution", "starter_file", "solution_file")
_KEYS = {
    "python": (*_CODE, "files", "checks"),
    "sql": (*_CODE, "files", "order_matters"),
    "web": (*_CODE, "mode", "checks"),
    "order": ("items",),
    "spot-bug": ("code", "bug_lines"),
    "fill": ("template", "blanks"),
    "choice": ("multiple", "options", "correct"),
}
_REQUIRED = {
    "python": ("checks",),
    "order": ("items",),
    "spot-bug": ("code", "bug_lines"),
    "fill": ("template", "blanks"),
    "choice": ("options", "correct"),
}
_AS_TYPED = dict(
    zip(ExerciseRecord.__struct_fields__, ExerciseRecord.__struct_encode_fields__, strict=True)
)


def web_mode(record: ExerciseRecord) -> str:
    has_page = any(getattr(getattr(record, key), "html", None) for key in _CODE)
    return record.mode or ("dom" if has_page else "js")


def check_exercise(exercise: ResolvedExercise, origin: Origin) -> None:
    """Reports on what `origin`'s own file states; faults that it inherits are reported on the source."""
    record, document = exercise.record, origin.document
    _check_texts(exercise, origin)
    if exercise.origins and origin not in exercise.origins.values():
        return
    if record.kind is None:
        if not any(item.field == "exercise.kind" for item in document.diagnostics):
            document.error(
                Code.MISSING_KEY,
                "The exercise has no 'kind'.",
                ("exercise",),
                f"Add one of: {', '.join(_KEYS)}.",
            )
        return
    required = _REQUIRED.get(record.kind, ())
    if record.kind == "web" and web_mode(record) not in GRADED_WEB_MODES:
        message = f"Exercises in mode '{record.mode}' are shown, but not graded."
        document.warn(
            Code.UNGRADED_EXERCISE,
            message,
            ("exercise", "mode"),
            "The modes js and dom are graded.",
        )
    elif record.kind in ("python", "sql", "web"):
        required = ("solution_file" if record.solution_file else "solution",) + ("checks",) * (
            record.kind != "sql"
        )
    for key in required:
        if not getattr(record, key):
            message = f"A {record.kind} exercise needs '{_AS_TYPED[key]}'."
            document.error(Code.MISSING_KEY, message, ("exercise",), f"Add '{_AS_TYPED[key]}'.")
    for key in exercise.origins:
        if key not in (*_KEYS[record.kind], "kind", "language") and getattr(record, key):
            message = f"A {record.kind} exercise does not use '{_AS_TYPED[key]}'."
            document.warn(
                Code.UNKNOWN_KEY,
                message,
                ("exercise", _AS_TYPED[key]),
                "Remove it, or change 'kind'.",
            )
    _check_code(record, document)
    _check_answers(record, document)


def _fault(
    document: Document, key: str, message: str, hint: str, code: Code = Code.BAD_EXERCISE
) -> None:
    document.error(code, message, ("exercise", key), hint)


def _repeated(names: Iterable[str]) -> list[str]:
    return [name for name, count in Counter(names).items() if count > 1]


def _check_code(record: ExerciseRecord, document: Document) -> None:
    for key in ("starter", "solution"):
        if getattr(record, key) is not None and getattr(record, f"{key}_file") is not None:
            _fault(
                document,
                key,
                f"The exercise has both '{key}' and '{key}File'.",
                "Keep one of them.",
            )
    for key in _CODE:
        if record.kind != "web" and not isinstance(getattr(record, key), str | None):
            _fault(
                document,
                _AS_TYPED[key],
                f"'{_AS_TYPED[key]}' must be text.",
                "Only web exercises take a map.",
                Code.WRONG_TYPE,
            )
    for name in _repeated(check.id for check in record.checks or []):
        _fault(
            document,
            "checks",
            f"Two checks have the id '{name}'.",
            "Give each its own id.",
            Code.DUPLICATE_ID,
        )
    for name in _repeated(path.rpartition("/")[2] for path in record.files or []):
        _fault(
            document,
            "files",
            f"Two files are called '{name}'.",
            "Rename or remove one.",
            Code.DUPLICATE_ID,
        )
    for index, check in enumerate(record.checks or []):
        if not (check.test or "").strip():
            document.error(
                Code.MISSING_KEY,
                f"The check '{check.id}' has no 'test'.",
                ("exercise", "checks", index),
                "Add one.",
            )


def _check_answers(record: ExerciseRecord, document: Document) -> None:
    for key in ("items", "options"):
        for name in _repeated(getattr(record, key) or []):
            _fault(
                document,
                key,
                f"'{name}' is listed twice.",
                "Change or remove one.",
                Code.DUPLICATE_OPTION,
            )
    if record.items and len(record.items) < 2:
        _fault(document, "items", "One item cannot be put in order.", "List two or more.")
    for name in record.correct or []:
        if record.options and name not in record.options:
            hint = suggest(name, record.options, f"The options are: {', '.join(record.options)}.")
            _fault(
                document, "correct", f"'{name}' is not one of the options.", hint, Code.ANSWER_RANGE
            )
    if record.multiple is False and len(record.correct or []) > 1:
        _fault(
            document,
            "correct",
            "Several options are correct, but only one can be chosen.",
            "Set 'multiple: true'.",
        )
    lines = len((record.code or "").removesuffix("\n").split("\n"))
    for line in record.bug_lines or []:
        if not 1 <= line <= lines:
            message = f"Line {line} is not in the code."
            _fault(
                document, "bugLines", message, f"Lines count from 1 to {lines}.", Code.ANSWER_RANGE
            )
    if record.template and record.blanks:
        if sorted(map(int, BLANK.findall(record.template))) != list(range(len(record.blanks))):
            hint = f"Use each of {{{{0}}}} to {{{{{len(record.blanks) - 1}}}}} once."
            _fault(document, "template", "The template's blanks do not match 'blanks'.", hint)
        if not all(blank.answers for blank in record.blanks):
            _fault(document, "blanks", "A blank has no answers.", "List what is accepted.")


def _check_texts(exercise: ResolvedExercise, origin: Origin) -> None:
    record, document = exercise.record, origin.document
    checks = [check.id for check in record.checks or []]
    for name, label in exercise.labels.items():
        if name not in checks and label.origin is origin and record.kind != "sql":
            document.warn(
                Code.CHECK_LABEL,
                f"No check has the id '{name}'.",
                label.at,
                suggest(name, checks, "Remove the label."),
            )
    for index, name in enumerate(checks):
        if name not in exercise.labels and exercise.origins["checks"] is origin:
            hint = f"Add '{name}' to checkLabels; until then learners see the id."
            document.warn(
                Code.CHECK_LABEL,
                f"The check '{name}' has no label.",
                ("exercise", "checks", index),
                hint,
            )
    names = record.items or record.options or []
    for name, option in exercise.item_text.items():
        if name not in names and option.text and option.text.origin is origin:
            document.warn(
                Code.CHECK_LABEL,
                f"No item or option is '{name}'.",
                option.text.at,
                suggest(name, names, "Remove it."),
            )
    key = "items" if record.items else "options"
    for name in names if exercise.item_text and exercise.origins.get(key) is origin else ():
        if name not in exercise.item_text:
            document.warn(
                Code.CHECK_LABEL,
                f"'{name}' has no text.",
                ("exercise", key),
                "Add it; until then learners see the id.",
            )


def compare_exercise(
    own: ExerciseRecord | None, source: ResolvedExercise | None, document: Document
) -> None:
    """Checks what a translation states of its exercise against its source."""
    if source is None:
        return
    if own is None:
        message = "The source has an exercise, and this translation has none."
        document.warn(
            Code.TRANSLATION_MISMATCH, message, ("exercise",), "Leave 'exercise' out to inherit it."
        )
        return
    tests = {check.id: (check.test or "").strip() for check in source.record.checks or []}
    for index, check in enumerate(own.checks or []):
        if check.id not in tests or (check.test and check.test.strip() != tests[check.id]):
            message = f"The check '{check.id}' differs from the source's."
            document.warn(
                Code.TRANSLATION_MISMATCH,
                message,
                ("exercise", "checks", index),
                "Leave 'checks' out to inherit them.",
            )
    for key in (
        "kind",
        "mode",
        "correct",
        "bug_lines",
        "order_matters",
        *["items"] * bool(source.item_text),
    ):
        if getattr(own, key) not in (None, getattr(source.record, key)):
            message = f"'{_AS_TYPED[key]}' differs from the source's."
            document.warn(
                Code.TRANSLATION_MISMATCH,
                message,
                ("exercise", _AS_TYPED[key]),
                "Leave it out to inherit it.",
            )
