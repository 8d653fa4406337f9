"""Takes one unit from its files to compiled lessons and their summaries: load, inherit, validate, mark up."""

import posixpath
from collections.abc import Callable
from typing import Any
from unicodedata import normalize

from msgspec import msgpack
from msgspec.structs import replace

from coursegen.load.assets import CourseAssets
from coursegen.load.inherit import Version, resolve_lesson, resolve_quiz
from coursegen.load.records import Loaded, load_record
from coursegen.load.revision import LESSON_QUIZ, assessment_key, question_parts
from coursegen.markup.fragments import render_ahead
from coursegen.markup.lesson import compile_lesson, compile_question, compile_term
from coursegen.markup.workspace import Workspace
from coursegen.model.catalogue import Versions
from coursegen.model.codes import Code
from coursegen.model.document import Document, FieldPath
from coursegen.model.lesson import Lesson, Link, Summary, Text
from coursegen.model.records import AssessmentsRecord, LessonRecord, TermRecord
from coursegen.model.resolved import Origin, ResolvedLesson, ResolvedQuestion
from coursegen.model.site import ASSESSMENTS, GLOSSARY, Language, Unit
from coursegen.pipeline.outdated import Revision
from coursegen.pipeline.stale_answers import with_sound_answers
from coursegen.validate.lesson import check_lesson, check_toc
from coursegen.validate.quiz import check_quiz, compare_quiz

_Step = Callable[[Workspace, Document, Any, dict[str, Any], Summary], tuple[Lesson, Summary]]
_encode = msgpack.Encoder().encode


class UnitCompiler:
    def __init__(
        self,
        root: str,
        unit: Unit,
        languages: dict[str, Language],
        embeds: tuple[str, ...],
        files: CourseAssets,
        store: Callable[[bytes], str],
    ) -> None:
        self._root, self._unit, self._languages = root, unit, languages
        self._embeds, self._files, self._store = embeds, files, store
        self._loaded: dict[str, Loaded[Any]] = {}
        self._rendered: dict[str, str] = {}
        self._versions: Versions = {}
        self._source_lesson: ResolvedLesson | None = None
        self._revision: Revision | None = None
        self._source_assessments = AssessmentsRecord()
        self._source_quizzes: dict[str, list[ResolvedQuestion]] = {}

    def load(self) -> None:
        shapes = {GLOSSARY: list[TermRecord], ASSESSMENTS: AssessmentsRecord}
        shape = shapes.get(self._unit.id, LessonRecord)
        self._loaded = {
            lang: load_record(self._root, path, shape) for lang, path in self._unit.files.items()
        }

    def render_bodies(self) -> None:
        """May come between `load` and `compile`."""
        for _, record, _ in self._loaded.values():
            if isinstance(record, LessonRecord) and record.markdown:
                render_ahead(record.markdown, self._rendered)

    def compile(self) -> Versions:
        """The source goes first. Its diagnostics are then final, so text that is inherited is not reported again."""
        unit = self._unit
        steps: dict[str, _Step] = {GLOSSARY: self._glossary, ASSESSMENTS: self._assessments}
        step = steps.get(unit.id, self._lesson)
        if not self._loaded:
            self.load()
        for lang, path in unit.files.items():
            document, record, params = self._loaded[lang]
            summary = Summary(path, Text(unit.id, lang), [])
            is_source_lost = lang != unit.source and not self._versions[unit.source].blob
            if record is not None and not is_source_lost:
                workspace = Workspace(
                    unit.course,
                    unit.id,
                    lang,
                    self._files,
                    self._embeds,
                    self._store,
                    self._rendered,
                )
                lesson, summary = step(workspace, document, record, params, summary)
                summary = replace(
                    summary,
                    remote_hosts=sorted(workspace.remote_hosts),
                    run_languages=sorted({run.language for run in lesson.runs}),
                    blob=self._store(_encode(lesson)),
                    anchors=list(workspace.ids),
                    heading_ids=[heading.id for heading in workspace.headings],
                    links=workspace.links,
                    assets=list(workspace.assets.values()),
                )
            self._versions[lang] = replace(summary, diagnostics=list(document.diagnostics))
        return self._versions

    def _origin(self, document: Document, lang: str, *, is_html: bool = False) -> Origin:
        unit = self._unit
        own, source = (
            normalize("NFC", unit.files[code].split("/", 2)[2]) for code in (lang, unit.source)
        )
        tops = [own.partition("/")[0], source.partition("/")[0]]
        folders = (posixpath.dirname(own), posixpath.dirname(source), "assets")
        return Origin(
            document,
            self._languages[lang],
            is_html,
            tuple(dict.fromkeys(folders)),
            (*tops, "assets"),
        )

    def _lesson(
        self,
        workspace: Workspace,
        document: Document,
        record: LessonRecord,
        params: dict[str, Any],
        summary: Summary,
    ) -> tuple[Lesson, Summary]:
        unit, lang, source = self._unit, workspace.lang, self._source_lesson
        origin = self._origin(document, lang, is_html=record.html is not None)
        resolved = resolve_lesson(Version(record, origin), params, source)
        self._source_lesson = source or resolved
        check_lesson(resolved, unit, source)
        if source and lang in unit.accepted:
            parts = question_parts(LESSON_QUIZ, source.record.quiz)
            resolved = replace(
                resolved,
                quiz=with_sound_answers(resolved.quiz, source.quiz, parts, unit.accepted[lang]),
            )
        stated = " ".join((record.title or unit.listed_titles.get(lang, "")).split())
        lesson, own_title = compile_lesson(workspace, resolved, stated)
        if record.toc is not None:
            check_toc(record.toc, lesson.headings, document)
        if self._revision and lang in unit.accepted:
            lesson = self._revision.with_notice(lesson, unit.accepted[lang])
        elif unit.accepted and source is None:
            self._revision = Revision(lesson, resolved, self._files)
        return lesson, replace(
            summary,
            title=Text(own_title, lang) if own_title else self._borrowed_title(document, lang),
            kind=resolved.kind,
            description=lesson.description,
            order=resolved.order,
            minutes=lesson.minutes,
            questions=len(lesson.quiz),
            exercise=lesson.exercise.kind if lesson.exercise and lesson.exercise.graded else "",
            draft=record.draft,
            fallback=record.fallback,
            aliases={
                normalize("NFC", alias): document.line_of(("aliases", index))
                for index, alias in enumerate(record.aliases)
            },
        )

    def _borrowed_title(self, document: Document, lang: str) -> Text:
        unit = self._unit
        if lang != unit.source:
            return self._versions[unit.source].title
        for code, title in unit.listed_titles.items():
            return Text(title, code)
        hint = "Add 'title', or start the body with a first-level heading."
        document.warn(
            Code.MISSING_TITLE, "The lesson has no title, so its id is shown.", ("title",), hint
        )
        return Text(unit.id, lang)

    def _glossary(
        self,
        workspace: Workspace,
        document: Document,
        record: list[TermRecord],
        _: object,
        summary: Summary,
    ) -> tuple[Lesson, Summary]:
        origin = self._origin(document, workspace.lang)
        compiled, seen = [], set()
        for index, term in enumerate(record):
            if term.id in seen or not term.id.strip():
                document.error(
                    Code.DUPLICATE_ID,
                    f"The id '{term.id}' is empty or taken.",
                    (index, "id"),
                    "Give each term its own.",
                )
            if not (term.term.strip() and term.definition.strip()):
                document.error(
                    Code.MISSING_KEY,
                    "The term or its definition is empty.",
                    (index,),
                    "Write both.",
                )
            seen.add(term.id)
            compiled.append(compile_term(workspace, term, origin, index))
            if term.lesson:
                line, target = (
                    document.line_of((index, "lesson")),
                    (workspace.course, compiled[-1][0].lesson),
                )
                workspace.links.append(
                    Link(
                        (target,),
                        "",
                        term.lesson,
                        document.path,
                        line,
                        f"[{index}].lesson",
                        workspace.lang,
                    )
                )
        terms, passages = [term for term, _ in compiled], [passage for _, passage in compiled]
        return Lesson(
            GLOSSARY,
            workspace.lang,
            document.path,
            terms=terms,
            passages=passages,
            has_math=workspace.has_math,
        ), summary

    def _assessments(
        self,
        workspace: Workspace,
        document: Document,
        record: AssessmentsRecord,
        _: object,
        summary: Summary,
    ) -> tuple[Lesson, Summary]:
        origin = self._origin(document, workspace.lang)
        stated = record.by_section
        quizzes, lines = {}, {}
        for name in {**self._source_quizzes, **stated}:
            at: FieldPath = ("checkpoints", name) if name else ("final",)
            source = self._source_quizzes.get(name, [])
            if quiz := resolve_quiz(stated.get(name), origin, at, source):
                quizzes[name], lines[name] = quiz, document.line_of(at)
            check_quiz(quiz, origin, is_translation=workspace.lang != self._unit.source)
            compare_quiz(stated.get(name), quiz, source, at, document)
            if source and quiz and (recorded := self._unit.accepted.get(workspace.lang)):
                parts = question_parts(
                    assessment_key(name), self._source_assessments.by_section[name]
                )
                quizzes[name] = with_sound_answers(quiz, source, parts, recorded)
        if workspace.lang == self._unit.source:
            self._source_assessments, self._source_quizzes = record, quizzes
        questions = [
            compile_question(workspace, question, name or None)
            for name, quiz in quizzes.items()
            for question in quiz
        ]
        lesson = Lesson(
            ASSESSMENTS, workspace.lang, document.path, quiz=questions, has_math=workspace.has_math
        )
        return lesson, replace(summary, checkpoints=lines)
