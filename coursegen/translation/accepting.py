"""Records translations as current."""

from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic, UsageError, has_errors
from coursegen.model.site import COURSE_TEXTS
from coursegen.revisions.changes import changes_since
from coursegen.revisions.layouts import draft_layouts, layouts_of, moved_parts
from coursegen.revisions.lock_editing import LockLine
from coursegen.revisions.parts import Part
from coursegen.revisions.vouching import accept_command
from coursegen.translation.authorship import after_acceptance
from coursegen.translation.fields import Fields
from coursegen.translation.kinship import is_other_lesson
from coursegen.translation.marks import Snapshot, Snapshots
from coursegen.translation.originals import CourseWork, LanguageFile, Original
from coursegen.translation.pairs import UnitPair
from coursegen.translation.segmenting.segments import SegmentedText
from coursegen.translation.spreading import for_each_share


class _Candidate:
    """A published translation, and its line in the lock."""

    def __init__(self, work: CourseWork, original: Original, file: LanguageFile) -> None:
        self.work = work
        self.original = original
        self.file = file
        self.line = work.lock.get(file.lang, original.id, original.parts)
        self.parts = original.parts
        if original.id == COURSE_TEXTS:
            # A text of course.yaml that the language lacks is still to be translated.
            self.parts = [part for part in original.parts if part.key in file.data]
        self.changes = []
        if self.line.parts is not None:
            self.changes = changes_since(self.line.parts, self.parts)

    @property
    def is_current(self) -> bool:
        recorded = self.line.parts
        is_same = recorded is not None and [*recorded.items()] == [*_hashes(self.parts).items()]
        return is_same and not self.line.machine

    @property
    def needs_own_review(self) -> bool:
        """Whether it has a machine's words or a changed key. Other reviews miss those."""
        keyed = self.original.keyed_parts
        return bool(self.line.machine) or any(change.part in keyed for change in self.changes)

    def vouched(self) -> LockLine:
        """The line that records it, as it is now, as a translation of the source as that is now."""
        unit = UnitPair(self.work, self.original, self.file.lang, self.file)
        line = replace(self.line, layouts=layouts_of(self.original.graded(self.file.record)))
        if not self.is_current:
            line = replace(line, parts=_hashes(self.parts), marks=_stored_snapshots(unit))
        return after_acceptance(unit, line)

    def with_order(self) -> LockLine:
        """Its line with its options, unless they may have moved: only a person can tell."""
        line = self.line
        graded = self.original.graded(self.file.record)
        if not moved_parts(graded, self.work.lock.layouts(line.lang, line.lesson)):
            line = replace(line, layouts=layouts_of(graded))
        return line


@dataclass
class _Review:
    """What `accept` has made of a share of one course."""

    lines: list[LockLine] = field(default_factory=list)
    sources: dict[str, list[SegmentedText]] = field(default_factory=dict)  # by unit
    refusals: list[Diagnostic] = field(default_factory=list)
    found: int = 0
    accepted: int = 0

    def add(self, candidates: list[_Candidate], is_named: bool, is_forced: bool) -> None:
        """Takes one unit's translations, and says why not of any that it leaves."""
        self.found += len(candidates)
        are_several = sum(each.needs_own_review for each in candidates) > 1
        for each in candidates:
            if each.is_current and not (is_named or is_forced):
                self.lines.append(each.with_order())
                continue
            refusal = None
            if not each.is_current and not is_forced:
                refusal = _refusal(each, is_named, are_several)
            if refusal is None:
                self.accepted += is_named or not each.is_current
                self.lines.append(each.vouched())
                continue
            self.refusals.append(refusal)
            if each.line.parts is not None and each.line.layouts is None:
                self.lines.append(each.with_order())


@dataclass
class Acceptance:
    """One run of `accept`. Afterwards, `count` says how many were named, or not current before."""

    languages: list[str]
    wanted: list[str]
    diagnostics: list[Diagnostic]
    is_forced: bool = False
    count: int = 0

    def run(self, courses: list[CourseWork]) -> bool:
        """False if a file cannot be read, and so nothing is recorded."""
        task = partial(_review, self.languages, self.is_forced)
        reviews = for_each_share(task, courses, self.wanted)
        if has_errors(self.diagnostics):
            return False
        if self.wanted and not any(review.found for _, review in reviews):
            names = ", ".join(self.wanted)
            raise UsageError(f"There is no translation of {names} to accept. Drafts do not count.")
        for share, review in reviews:
            for line in review.lines:
                share.lock.put(line)
            share.former_sources.present.update(review.sources)
            self.count += review.accepted
            self.diagnostics += review.refusals
        for work in courses:
            work.save_lock()
            work.keep_sources(unit for unit in work.units if not work.former_sources.files(unit))
        return True


def _review(languages: list[str], is_forced: bool, work: CourseWork, wanted: list[str]) -> _Review:
    review = _Review(sources=work.former_sources.present)
    for original in work.originals(wanted):
        candidates = _candidates(work, original, languages)
        is_named = any(name in wanted for name in work.own_names_of(original.id))
        review.add(candidates, is_named, is_forced)
        is_paired = original.id in review.sources
        if candidates and not is_paired and not work.former_sources.files(original.id):
            # Pairing it has the source's words kept, which a current translation may lack.
            UnitPair(work, original, candidates[0].file.lang, None)
    return review


def _refusal(candidate: _Candidate, is_named: bool, are_several: bool) -> Diagnostic | None:
    """`are_several` says that more than one of the unit's languages needs its own review."""
    source, file = candidate.original.source, candidate.file
    command = accept_command(candidate.work.course.id, candidate.original.id, file.lang)
    hint = f"Bring it up to date. Then run: {command}"
    severity: Severity = "error"
    if not is_named and candidate.changes:
        severity = "warning"
        reason = "it is outdated, and was not named"
    elif not is_named and candidate.line.machine:
        severity = "warning"
        reason = "a machine translated it, and it was not named"
        hint = f"Review it. Then run: {command}"
    elif are_several and candidate.line.machine:
        reason = "a machine translated it, and its language was not named"
    elif are_several and candidate.needs_own_review:
        reason = "a question or exercise has changed, and its language was not named"
    elif is_other_lesson(source, file):
        reason = f"it seems to have none of the sections of {source.document.path}"
        hint = f"If it does translate that lesson, run: {command} --force"
    else:
        return None
    message = f"This translation was not accepted: {reason}."
    return Diagnostic(file.document.path, 1, severity, Code.NOT_ACCEPTED, message, hint=hint)


def record_drafts(courses: list[CourseWork], paths: list[str]) -> list[str]:
    """Notes what the drafts at `paths` were copied from. Returns the paths of their locks."""
    written = []
    for work in courses:
        for (lang, unit), path in work.paths.items():
            if path not in paths:
                continue
            for original in work.originals([f"{work.course.id}/{unit}"]):
                parts = _hashes(original.parts)
                snapshots = _stored_snapshots(UnitPair(work, original, lang, None))
                layouts = None
                if draft := work.language_file(unit, lang):
                    layouts = draft_layouts(original.graded(draft.record))
                work.lock.put(LockLine(lang, original.id, parts, snapshots, layouts=layouts))
        work.save_lock()
        if not set(paths).isdisjoint(work.paths.values()):
            written.append(work.lock.path)
    return written


def _candidates(work: CourseWork, original: Original, languages: list[str]) -> list[_Candidate]:
    others = [lang for lang in languages if lang != original.source.lang]
    files = filter(None, (work.language_file(original.id, lang) for lang in others))
    return [_Candidate(work, original, file) for file in files if file.data and not file.is_draft]


def _hashes(parts: list[Part]) -> dict[str, str]:
    return {part.key: part.digest for part in parts}


def _stored_snapshots(unit: UnitPair) -> str:
    """Of the source alone, whatever the translation and the lock have."""
    of_texts = [(text.key, Snapshot.of(text.source)) for text in unit.texts]
    return Snapshots.stored([*of_texts, *Fields(unit.original, None, Snapshots()).snapshots])
