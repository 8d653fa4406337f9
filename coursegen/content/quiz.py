"""A list of questions of any kinds, in a lesson or an assessment: inherited and compiled."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec.structs import replace

from coursegen.content.answer_keys import Translated, may_show, may_show_unpaired
from coursegen.content.questions.kind import Question, QuestionFields, QuestionKind
from coursegen.content.registry import any_of, discover, joined_record
from coursegen.load.inherit import resolve
from coursegen.markup.fragments import compile_field
from coursegen.markup.workspace import Workspace
from coursegen.model.digest import digest_of
from coursegen.model.fields import fields_of
from coursegen.model.resolved import Place, Resolved
from coursegen.revisions.parts import Part, question_key, question_parts
from coursegen.revisions.vouching import Standing, key_at, standing_of

KINDS: dict[str, QuestionKind[Any]] = discover("coursegen.content.questions", "KIND")

if TYPE_CHECKING:
    QuestionRecord = QuestionFields
    AnyQuestion = Question
else:
    QuestionRecord = joined_record(
        "QuestionRecord",
        [kind.record for kind in KINDS.values()],
        last=("why", "shuffle", "hint", "points", "source_place"),
    )
    AnyQuestion = any_of(kind.compiled for kind in KINDS.values())


class ResolvedQuestion(NamedTuple):
    """A question, once it has inherited what it omits."""

    id: str  # learners' scores are stored under it, so it must not depend on a position
    kind: QuestionKind[Any] | None  # None if it says too little to tell
    stated: QuestionRecord
    resolved: Resolved[Any]
    source: "ResolvedQuestion | None"

    @property
    def typed_id(self) -> str:
        """The id that an author gave it, if any."""
        return self.resolved.record.id or ""

    @property
    def states_answer(self) -> bool:
        """Whether it has an answer of its own, rather than its source's."""
        return self.kind is not None and self.kind.states_answer(self.stated)


Quiz = list[ResolvedQuestion]


def resolve_quiz(own: Sequence[QuestionRecord] | None, place: Place, source: Quiz) -> Quiz:
    """The questions stated at `place`, each filled in from the one that it translates."""
    if own is None:
        return source
    quiz = [
        _resolve_question(question, place.inside(index), _match(question, index, source))
        for index, question in enumerate(own)
    ]
    return _with_untranslated(quiz, source)


def _match(question: QuestionRecord, index: int, source: Quiz) -> ResolvedQuestion | None:
    """By id, or else by position."""
    if question.id is not None:
        for other in source:
            if other.typed_id == question.id:
                return other
    if index >= len(source):
        return None
    if question.id is not None and source[index].typed_id:
        return None
    return source[index]


def stated_kinds(question: QuestionRecord) -> list[QuestionKind[Any]]:
    """The kinds whose key a question has. More than one is a fault."""
    fields = fields_of(QuestionRecord)
    return [kind for kind in KINDS.values() if getattr(question, fields[kind.key].name)]


def _resolve_question(
    own: QuestionRecord, place: Place, source: ResolvedQuestion | None
) -> ResolvedQuestion:
    kind = next(iter(stated_kinds(own)), None)
    if source:
        kind = kind or source.kind
    shape = kind.record if kind else QuestionFields
    if source:
        resolved = resolve(shape, own, place, source.resolved)
        return ResolvedQuestion(source.id, kind, own, resolved, source)
    resolved = resolve(shape, own, place, None)
    identity = kind.identity(resolved.record) if kind else ()
    name = own.id or f"q{digest_of(own.q, *identity)[:8]}"
    return ResolvedQuestion(name, kind, own, resolved, None)


def _with_untranslated(quiz: Quiz, source: Quiz) -> Quiz:
    """Ids leave no doubt about which questions are untranslated, so those come from the source."""
    all_have_ids = all(question.stated.id for question in (*quiz, *source))
    translated = {question.id: question for question in quiz}
    if not quiz or not all_have_ids or len(translated) < len(quiz):
        return quiz
    if not translated.keys() < {question.id for question in source}:
        return quiz
    return [translated.get(question.id, question) for question in source]


def with_sound_answers(workspace: Workspace, quiz: Quiz, source: Quiz, name: str) -> Quiz:
    """The source's question stands in for each whose key is in doubt. `name` is the lock's."""
    if quiz is source or not (source or workspace.accepted):
        return quiz
    parts_by_id = {}
    # With nothing in the lock to compare them with, the hashes are not worth their time.
    if workspace.accepted:
        parts = question_parts(name, [question.stated for question in source])
        parts_by_id = {question.id: part for question, part in zip(source, parts, strict=True)}
    sound = []
    for position, question in enumerate(quiz):
        original = question.source
        if original is None:
            if _may_stand_alone(workspace, question, name, position, len(source)):
                sound.append(question)
        elif _fits(workspace, question, original, parts_by_id.get(original.id), name, position):
            sound.append(question)
        else:
            sound.append(original)
    return sound


def _may_stand_alone(
    workspace: Workspace, question: ResolvedQuestion, name: str, position: int, source_count: int
) -> bool:
    place = question.resolved.place
    if place.origin is not workspace.origin:
        return True  # the source's own, in place of one that is not translated
    keys = [question_key(name, question.stated.id, position)]
    if position >= source_count:
        keys += [key_at(parts, name, position) for parts in workspace.accepted]
    return may_show_unpaired(workspace, place, "question", *keys)


def _fits(
    workspace: Workspace,
    question: ResolvedQuestion,
    original: ResolvedQuestion,
    part: Part | None,
    name: str,
    position: int,
) -> bool:
    kind = question.kind
    records = question.resolved.record, original.resolved.record
    if kind and kind is original.kind and not kind.keeps_key(*records):
        return workspace.settings.is_preview
    paired_by = None
    if original.typed_id and not question.stated.id:
        paired_by = position
    standing = Standing.UNTRACKED
    if part:
        standing = standing_of(part, workspace.accepted, name, paired_by)
    translated = Translated(
        noun="question",
        key=question_key(name, question.stated.id, int(question.resolved.place.at[-1])),
        source_key=part.key if part else "",
        stated=question.stated,
        resolved=question.resolved,
        source=original.resolved,
        standing=standing,
        states_answer=question.states_answer,
    )
    return may_show(workspace, translated)


def compile_question(workspace: Workspace, question: ResolvedQuestion) -> Question | None:
    """None for a question of no kind, which has been reported."""
    kind, resolved = question.kind, question.resolved
    if kind is None:
        return None
    text = compile_field(workspace, resolved.text("q"))
    compiled = kind.compile(workspace, resolved)
    script = kind.script or f"questions/{kind.name}"
    workspace.needs_script(script)
    return replace(
        compiled,
        id=question.id,
        written=resolved.place.written,
        template=f"questions/{kind.name}.html",
        script=script,
        q=text,
        why=compile_field(workspace, resolved.text("why")),
        shuffle=bool(resolved.record.shuffle),
        hint=compile_field(workspace, resolved.text("hint")),
        points=resolved.record.points or 1,
    )


def compile_quiz(workspace: Workspace, quiz: Quiz) -> list[Question]:
    """Each question that can be compiled."""
    compiled = [compile_question(workspace, question) for question in quiz]
    return [question for question in compiled if question]
