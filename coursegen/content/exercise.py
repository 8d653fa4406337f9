"""An exercise of any kind: inherited, checked and compiled."""

from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple
from unicodedata import normalize

from msgspec.structs import replace

from coursegen.content.exercises.kind import Exercise, ExerciseFields, ExerciseKind
from coursegen.content.registry import any_of, discover, joined_record, keys_of_other_kinds
from coursegen.load.inherit import resolve
from coursegen.markup.fragments import compile_field, compile_plain
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.fields import SETTING, Record, fields_of, stated_fields
from coursegen.model.resolved import Place, Resolved

KINDS: dict[str, ExerciseKind[Any]] = discover("coursegen.content.exercises", "KIND")

if TYPE_CHECKING:
    AnyExercise = Exercise

    class ExerciseRecord(ExerciseFields, frozen=True):
        kind: str | None = None

else:
    AnyExercise = any_of(kind.compiled for kind in KINDS.values())

    class _KindField(Record, frozen=True):
        kind: Annotated[Literal[tuple(KINDS)] | None, SETTING] = None

    ExerciseRecord = joined_record(
        "ExerciseRecord", [_KindField, *(kind.record for kind in KINDS.values())]
    )


class ResolvedExercise(NamedTuple):
    """An exercise, once it has inherited what it omits."""

    kind: ExerciseKind[Any]
    resolved: Resolved[Any]
    stated: ExerciseRecord

    @property
    def id(self) -> str:
        return normalize("NFC", self.resolved.record.id or "")


def resolve_exercise(
    own: ExerciseRecord, place: Place, source: ResolvedExercise | None
) -> ResolvedExercise | None:
    """Fills in and checks the exercise stated at `place`. None if it has no kind."""
    kind = KINDS.get(own.kind or "")
    if source and kind not in (None, source.kind):
        message = "'kind' differs from the source's."
        place.inside("kind").warn(Code.TRANSLATION_MISMATCH, message, "Leave it out to inherit it.")
        source = None
    if source:
        kind = source.kind
        resolved = kind.fitted(resolve(kind.record, own, place, source.resolved), source.resolved)
        kind.compare(resolve(kind.record, own, place, None), source.resolved)
    elif kind:
        resolved = resolve(kind.record, own, place, None)
    else:
        _report_no_kind(place)
        return None
    _check_exercise(kind, own, resolved, is_translation=source is not None)
    return ResolvedExercise(kind, resolved, own)


def _report_no_kind(place: Place) -> None:
    # A misspelt kind has been reported already, and left out of the record.
    if not place.origin.document.has_report_at((*place.at, "kind")):
        hint = f"Add one of: {', '.join(KINDS)}."
        place.error(Code.MISSING_KEY, "The exercise has no 'kind'.", hint)


def _check_exercise(
    kind: ExerciseKind[Any], own: ExerciseRecord, exercise: Resolved[Any], *, is_translation: bool
) -> None:
    """Faults that a translation only inherits are reported on its source."""
    kind.check_words(exercise)
    for key in keys_of_other_kinds(own, kind.record):
        if key != "kind":
            message = f"A {kind.name} exercise does not use '{key}'."
            exercise.warn(Code.UNKNOWN_KEY, message, "Remove it, or change 'kind'.", key)
    stated = [field.declared for field, _ in stated_fields(own)]
    has_only_words = all(each.role == "words" or each.names_item for each in stated)
    if is_translation and has_only_words:
        return
    fields = fields_of(kind.record)
    for key in kind.required_keys(exercise.record):
        if not getattr(exercise.record, fields[key].name):
            message = f"A {kind.name} exercise needs '{key}'."
            exercise.error(Code.MISSING_KEY, message, f"Add '{key}'.")
    kind.check(exercise)


def compile_exercise(workspace: Workspace, exercise: ResolvedExercise) -> Exercise:
    """Its words, and then what is its kind's own."""
    kind, resolved = exercise.kind, exercise.resolved
    title = compile_plain(workspace, resolved.text("title"))
    prompt = compile_field(workspace, resolved.text("prompt"))
    hints = [compile_field(workspace, hint) for hint in resolved.texts("hints")]
    explanation = compile_field(workspace, resolved.text("explanation"))
    compiled = kind.compile(workspace, resolved)
    if compiled.graded and compiled.runs_code:
        workspace.run_languages.add(compiled.runtime)
    return replace(
        compiled,
        id=exercise.id,
        kind=kind.name,
        written=resolved.place.written,
        template=f"exercises/{kind.template or kind.name}.html",
        script=kind.script or f"exercises/{kind.name}",
        title=title,
        prompt=prompt,
        hints=hints,
        explanation=explanation,
    )
