"""Compiles a lesson, a glossary or assessments into fragments."""

from unicodedata import normalize

from coursegen.markup.exercise import compile_exercise
from coursegen.markup.fragments import (
    compile_body,
    compile_field,
    compile_field_with_text,
    compile_link,
    compile_plain,
)
from coursegen.markup.workspace import Workspace, as_id
from coursegen.markup.writing_systems import measure
from coursegen.model.lesson import Lesson, Option, Passage, Question, Term
from coursegen.model.records import TermRecord
from coursegen.model.resolved import Origin, ResolvedLesson, ResolvedQuestion, Rich
from coursegen.validate.quiz import answers


def compile_lesson(
    workspace: Workspace, resolved: ResolvedLesson, title: str
) -> tuple[Lesson, str]:
    """The lesson, and its title: `title`, or failing that its leading h1."""
    record, origin = resolved.record, resolved.origin
    workspace.question_ids = {
        question.typed_id or question.id: question.id for question in resolved.quiz
    }
    key = "html" if origin.is_html else "markdown"
    body = compile_body(workspace, Rich(getattr(record, key) or "", origin, (key,)), title)
    listings, figures = list(workspace.listings), workspace.figures
    key = "description" if record.summary is None else "summary"
    summary, description = compile_field_with_text(
        workspace, Rich(getattr(record, key) or "", origin, (key,))
    )
    takeaways = [
        compile_field_with_text(workspace, Rich(text, origin, ("takeaways", index)))
        for index, text in enumerate(record.takeaways)
    ]
    quiz = [compile_question(workspace, question) for question in resolved.quiz]
    exercise = compile_exercise(workspace, resolved.exercise, origin) if resolved.exercise else None
    further = [
        compile_link(workspace, item.title or item.url, item.url)
        for item in resolved.further
        if item.url
    ]
    words, minutes = measure(
        " ".join([f"{passage.heading} {passage.text}" for passage in body.passages])
    )
    if record.words is not None and words:
        minutes *= record.words / words
    if record.read_minutes is not None and 0 <= record.read_minutes < 10**9:
        minutes = record.read_minutes
    passages = body.passages or [Passage("", "", "")]
    overview = "\n".join([description, passages[0].text, *(text for _, text in takeaways)]).strip()
    lesson = Lesson(
        id=workspace.lesson,
        lang=workspace.lang,
        path=origin.document.path,
        description=" ".join(description.split()),
        summary=summary,
        body=body.html,
        headings=workspace.headings,
        takeaways=[html for html, _ in takeaways],
        further=further,
        quiz=quiz,
        placed=workspace.placed,
        exercise=exercise,
        runs=workspace.runs,
        passages=[Passage("", "", overview), *passages[1:]],
        listings=listings,
        figures=figures,
        has_math=workspace.has_math,
        words=words if record.words is None else record.words,
        minutes=max(1, round(minutes)),
        params=resolved.params,
    )
    return lesson, title or body.title


def compile_question(
    workspace: Workspace, question: ResolvedQuestion, checkpoint: str | None = None
) -> Question:
    return Question(
        id=question.id,
        q=compile_field(workspace, question.q),
        options=[
            Option(compile_field(workspace, option.text), compile_field(workspace, option.why))
            for option in question.options
        ],
        answer=answers(question),
        multiple=isinstance(question.answer, list),
        accept=question.accept,
        why=compile_field(workspace, question.why),
        shuffle=question.shuffle,
        checkpoint=checkpoint,
    )


def compile_term(
    workspace: Workspace, term: TermRecord, origin: Origin, index: int
) -> tuple[Term, Passage]:
    name = workspace.claim_id(as_id(term.id))
    definition, text = compile_field_with_text(
        workspace, Rich(term.definition, origin, (index, "definition"))
    )
    html = compile_plain(workspace, Rich(term.term, origin, (index, "term")))
    return Term(name, term.term, html, definition, normalize("NFC", term.lesson or "")), Passage(
        name, term.term, text
    )
