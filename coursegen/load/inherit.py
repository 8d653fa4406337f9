"""Fills a translation in from its source. A source lesson passes through here too, with nothing to inherit."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import UNSET

from coursegen.model.digest import digest_of
from coursegen.model.document import FieldPath
from coursegen.model.records import (
    CheckRecord,
    ExerciseRecord,
    LessonRecord,
    OptionRecord,
    QuestionRecord,
)
from coursegen.model.resolved import (
    Origin,
    ResolvedExercise,
    ResolvedFurther,
    ResolvedLesson,
    ResolvedOption,
    ResolvedQuestion,
    Rich,
)

T = TypeVar("T")

_WORDS = frozenset(
    {"title", "prompt", "hints", "explanation", "check_labels", "item_text", "option_text"}
)
_ALTERNATIVES = {"starter": "starter_file", "solution": "solution_file"}
_ALTERNATIVES |= {file: inline for inline, file in _ALTERNATIVES.items()}
_NO_OPTION = ResolvedOption(None, None)


class Version(NamedTuple):
    record: LessonRecord
    origin: Origin


def resolve_lesson(
    own: Version, params: dict[str, Any], source: ResolvedLesson | None
) -> ResolvedLesson:
    record, origin = own
    if record.exercise is UNSET:
        exercise = source.exercise if source else None
    else:
        exercise = (
            _exercise(record.exercise, origin, source.exercise if source else None)
            if record.exercise
            else None
        )
    return ResolvedLesson(
        record=record,
        origin=origin,
        params=params,
        kind=record.kind or (source.kind if source else "lesson"),
        order=record.order if record.order is not None or not source else source.order,
        further=_further(own, source.further if source else []),
        quiz=resolve_quiz(record.quiz, origin, ("quiz",), source.quiz if source else []),
        exercise=exercise,
    )


def _rich(
    text: str | None, origin: Origin, at: FieldPath, inherited: Rich | None = None
) -> Rich | None:
    return inherited if text is None else Rich(text, origin, at)


def _nth(items: Sequence[T], index: int) -> T | None:
    return items[index] if index < len(items) else None


def _further(own: Version, inherited: list[ResolvedFurther]) -> list[ResolvedFurther]:
    if own.record.further is None:
        return inherited
    resolved = []
    for index, item in enumerate(own.record.further):
        source = _nth(inherited, index)
        if item.url is not None:
            source = next(
                (other for other in inherited if other.url and other.url.text == item.url), None
            )
        title = _rich(
            item.title, own.origin, ("further", index, "title"), source.title if source else None
        )
        url = _rich(item.url, own.origin, ("further", index, "url"), source.url if source else None)
        resolved.append(ResolvedFurther(title, url))
    return resolved


def matching_question(
    question: QuestionRecord, index: int, source: list[ResolvedQuestion]
) -> ResolvedQuestion | None:
    """By id, or else by position."""
    by_position = _nth(source, index)
    if question.id is None:
        return by_position
    by_id = next((other for other in source if other.typed_id == question.id), None)
    return by_id or (by_position if by_position and not by_position.typed_id else None)


def resolve_quiz(
    own: list[QuestionRecord] | None, origin: Origin, at: FieldPath, source: list[ResolvedQuestion]
) -> list[ResolvedQuestion]:
    if own is None:
        return source
    quiz = [
        _question(question, origin, (*at, index), matching_question(question, index, source))
        for index, question in enumerate(own)
    ]
    if (
        own
        and source
        and all(question.id for question in own)
        and all(other.typed_id for other in source)
    ):
        # Ids leave no doubt about which questions are untranslated, so those come from the source.
        translated = {question.id: question for question in quiz}
        if len(translated) == len(quiz) and translated.keys() < {other.id for other in source}:
            return [translated.get(other.id, other) for other in source]
    return quiz


def _option(
    own: str | OptionRecord | None, origin: Origin, at: FieldPath, source: ResolvedOption | None
) -> ResolvedOption:
    source = source or _NO_OPTION
    if isinstance(own, OptionRecord):
        return ResolvedOption(
            _rich(own.text, origin, (*at, "text"), source.text),
            _rich(own.why, origin, (*at, "why"), source.why),
        )
    return ResolvedOption(_rich(own, origin, at, source.text), source.why)


def _question(
    own: QuestionRecord, origin: Origin, at: FieldPath, source: ResolvedQuestion | None
) -> ResolvedQuestion:
    options = source.options if source else []
    if own.options is not None:
        lined_up = options if len(options) == len(own.options) else []
        options = [
            _option(option, origin, (*at, "options", index), _nth(lined_up, index))
            for index, option in enumerate(own.options)
        ]
    is_typed = own.accept is not None and own.options is None
    return ResolvedQuestion(
        # Learners' scores are stored under this id, so it must not depend on the question's position.
        id=source.id if source else own.id or f"q{digest_of(own.q, own.options, own.accept)[:8]}",
        typed_id=own.id or (source.typed_id if source else ""),
        at=at,
        q=_rich(own.q, origin, (*at, "q"), source.q if source else None),
        options=[] if is_typed else options,
        answer=source.answer if own.answer is None and source and not is_typed else own.answer,
        accept=own.accept or (source.accept if source and own.options is None else []),
        why=_rich(own.why, origin, (*at, "why"), source.why if source else None),
        shuffle=bool(source.shuffle if own.shuffle is None and source else own.shuffle),
        states_answer=own.answer is not None or own.accept is not None,
        origin=origin,
    )


def _exercise(
    own: ExerciseRecord, origin: Origin, source: ResolvedExercise | None
) -> ResolvedExercise:
    if source and own.kind not in (None, source.record.kind):
        source = None
    values, origins = {}, {}
    for key in own.__struct_fields__:
        if key in _WORDS:
            continue
        if (value := getattr(own, key)) is not None:
            values[key], origins[key] = value, origin
        elif source and key in source.origins and getattr(own, _ALTERNATIVES.get(key, key)) is None:
            values[key], origins[key] = getattr(source.record, key), source.origins[key]
    if source and own.checks is not None:
        tests = {check.id: check.test for check in source.record.checks or []}
        stated = {
            check.id: CheckRecord(check.id, check.test or tests.get(check.id))
            for check in own.checks
        }
        kept = [stated.pop(check.id, check) for check in source.record.checks or []]
        values["checks"] = kept + list(stated.values())

    at: FieldPath = ("exercise",)
    labels = {
        key: Rich(text, origin, (*at, "checkLabels", key))
        for key, text in (own.check_labels or {}).items()
    }
    item_text = dict(source.item_text) if source else {}
    for name, texts in (("itemText", own.item_text), ("optionText", own.option_text)):
        for key, text in (texts or {}).items():
            item_text[key] = _option(text, origin, (*at, name, key), item_text.get(key))
    hints = [
        Rich(text, origin, (*at, "hints", index)) for index, text in enumerate(own.hints or [])
    ]
    return ResolvedExercise(
        record=ExerciseRecord(**values),
        origins=origins,
        title=_rich(own.title, origin, (*at, "title"), source.title if source else None),
        prompt=_rich(own.prompt, origin, (*at, "prompt"), source.prompt if source else None),
        hints=source.hints if source and own.hints is None else hints,
        explanation=_rich(
            own.explanation, origin, (*at, "explanation"), source.explanation if source else None
        ),
        labels=(source.labels if source else {}) | labels,
        item_text=item_text,
    )
