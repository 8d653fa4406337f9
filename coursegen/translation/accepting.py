"""Records translations as current."""

from dataclasses import dataclass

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
from coursegen.translation.kinship import is_other_lesson
from coursegen.translation.marks import Snapshot, Snapshots
from coursegen.translation.originals import CourseWork, LanguageFile, Original
from coursegen.translation.pairs import UnitPair


@dataclass
class Acceptance:
    """One run of `accept`. Afterwards, `count` says how many were not current before."""

    languages: list[str]
    wanted: list[str]
    diagnostics: list[Diagnostic]
    is_forced: bool = False
    count: int = 0

    def run(self, courses: list[CourseWork]) -> bool:
        """False if a file cannot be read, and so nothing is recorded."""
        found = 0
        refusals: list[Diagnostic] = []
        for work in courses:
            for original in work.originals(self.wanted):
                translations = _translations(work, original, self.languages)
                found += len(translations)
                refusals += self._accept(work, original, translations)
        if has_errors(self.diagnostics):
            return False
        if self.wanted and not found:
            names = ", ".join(self.wanted)
            raise UsageError(f"There is no translation of {names} to accept. Drafts do not count.")
        for work in courses:
            work.save_lock()
            work.keep_sources(unit for unit in work.units if not work.former_sources.files(unit))
        self.diagnostics += refusals
        return True

    def _accept(
        self, work: CourseWork, original: Original, translations: list[LanguageFile]
    ) -> list[Diagnostic]:
        """Records one unit's translations, and says why not of any that it leaves."""
        lines = {
            each.lang: work.lock.get(each.lang, original.id, original.parts)
            for each in translations
        }
        to_review = sum(_needs_own_review(line, original.parts) for line in lines.values())
        refusals = []
        snapshots = None  # the same for every language
        for translation in translations:
            line = lines[translation.lang]
            parts = _parts_to_record(original, translation)
            is_current = line.parts is not None and list(line.parts.items()) == _hashes(parts)
            if is_current and not line.machine:
                work.lock.put(self._refreshed(work, original, translation, line))
                continue
            is_one_of_several = to_review > 1 and _needs_own_review(line, parts)
            refusal = self._refusal(work, original, translation, line, is_one_of_several)
            if refusal:
                refusals.append(refusal)
                if line.parts is not None and line.layouts is None:
                    work.lock.put(_with_layouts_if_in_order(work, original, translation, line))
                continue
            if snapshots is None:
                snapshots = _stored_snapshots(work, original, translation.lang)
            line = replace(line, parts=dict(_hashes(parts)), marks=snapshots)
            work.lock.put(_with_words(work, original, translation, line))
            self.count += 1
        if translations and snapshots is None and not work.former_sources.files(original.id):
            # Pairing it has the source's words kept, which a current translation may lack.
            UnitPair(work, original, translations[0].lang, None)
        return refusals

    def _refreshed(
        self, work: CourseWork, original: Original, translation: LanguageFile, line: LockLine
    ) -> LockLine:
        """Of a current translation. Only by naming it does one vouch for what may have moved."""
        if self.is_forced or self._is_named(work, original):
            return _with_words(work, original, translation, line)
        return _with_layouts_if_in_order(work, original, translation, line)

    def _is_named(self, work: CourseWork, original: Original) -> bool:
        return any(name in self.wanted for name in work.own_names_of(original.id))

    def _refusal(
        self,
        work: CourseWork,
        original: Original,
        translation: LanguageFile,
        line: LockLine,
        is_one_of_several: bool,
    ) -> Diagnostic | None:
        if self.is_forced:
            return None
        command = accept_command(work.course.id, original.id, translation.lang)
        hint = f"Bring it up to date. Then run: {command}"
        is_named = self._is_named(work, original)
        severity: Severity = "error"
        parts = _parts_to_record(original, translation)
        if not is_named and line.parts is not None and changes_since(line.parts, parts):
            severity = "warning"
            reason = "it is outdated, and was not named"
        elif not is_named and line.machine:
            severity = "warning"
            reason = "a machine translated it, and it was not named"
            hint = f"Review it. Then run: {command}"
        elif is_one_of_several:
            cause = "a question or exercise has changed"
            if line.machine:
                cause = "a machine translated it"
            reason = f"{cause}, and its language was not named"
        elif is_other_lesson(original.source, translation):
            reason = f"it seems to have none of the sections of {original.source.document.path}"
            hint = f"If it does translate that lesson, run: {command} --force"
        else:
            return None
        message = f"This translation was not accepted: {reason}."
        path = translation.document.path
        return Diagnostic(path, 1, severity, Code.NOT_ACCEPTED, message, hint=hint)


def record_drafts(courses: list[CourseWork], paths: list[str]) -> list[str]:
    """Notes what the drafts at `paths` were copied from. Returns the paths of their locks."""
    written = []
    for work in courses:
        for (lang, unit), path in work.paths.items():
            if path not in paths:
                continue
            for original in work.originals([f"{work.course.id}/{unit}"]):
                parts = dict(_hashes(original.parts))
                snapshots = _stored_snapshots(work, original, lang)
                layouts = None
                if draft := work.language_file(unit, lang):
                    layouts = draft_layouts(original.graded(draft.record))
                work.lock.put(LockLine(lang, original.id, parts, snapshots, layouts=layouts))
        work.save_lock()
        if not set(paths).isdisjoint(work.paths.values()):
            written.append(work.lock.path)
    return written


def _translations(work: CourseWork, original: Original, languages: list[str]) -> list[LanguageFile]:
    """Those that are published."""
    files = [
        work.language_file(original.id, lang) for lang in languages if lang != original.source.lang
    ]
    return [file for file in files if file and file.data and not file.is_draft]


def _with_words(
    work: CourseWork, original: Original, translation: LanguageFile, line: LockLine
) -> LockLine:
    line = replace(line, layouts=layouts_of(original.graded(translation.record)))
    return after_acceptance(UnitPair(work, original, translation.lang, translation), line)


def _with_layouts_if_in_order(
    work: CourseWork, original: Original, translation: LanguageFile, line: LockLine
) -> LockLine:
    graded = original.graded(translation.record)
    if moved_parts(graded, work.lock.layouts(line.lang, line.lesson)):
        return line
    return replace(line, layouts=layouts_of(graded))


def _needs_own_review(line: LockLine, parts: list[Part]) -> bool:
    """Whether it has a machine's words or a changed key. Other languages' reviews miss those."""
    if line.machine:
        return True
    if line.parts is None:
        return False
    keyed = {part.key for part in parts if part.has_key}
    return any(change.part in keyed for change in changes_since(line.parts, parts))


def _parts_to_record(original: Original, translation: LanguageFile) -> list[Part]:
    if original.id == COURSE_TEXTS:
        # A text of course.yaml that the language lacks is still to be translated.
        return [part for part in original.parts if part.key in translation.data]
    return original.parts


def _hashes(parts: list[Part]) -> list[tuple[str, str]]:
    return list({part.key: part.digest for part in parts}.items())


def _stored_snapshots(work: CourseWork, original: Original, lang: str) -> str:
    unit = UnitPair(work, original, lang, None)
    of_texts = [(text.key, Snapshot.of(text.source)) for text in unit.texts]
    return Snapshots.stored([*of_texts, *unit.fields.snapshots])
