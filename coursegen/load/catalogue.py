"""Arranges compiled lessons into courses: what each language's readers get, and in what order."""

import posixpath
import re
from itertools import groupby
from typing import Any, NamedTuple

from msgspec.structs import replace

from coursegen.load.settings import all_sections, by_language, listed_lesson
from coursegen.load.texts import pick, pick_all, pick_translators
from coursegen.model.catalogue import Catalogue, Edition, Entry, Section, Versions
from coursegen.model.codes import Code
from coursegen.model.compiled import Text
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.records import SectionRecord
from coursegen.model.site import FINAL, GLOSSARY, PAGES, Course, Site

Units = dict[str, Versions]


class _Chapter(NamedTuple):
    """A section of the outline, the same in every language."""

    section: SectionRecord
    lessons: list[str]
    chapters: "list[_Chapter]"


def without_drafts(versions: Versions) -> Versions | None:
    """A draft source hides its translations, and a draft translation falls back."""
    if versions.source.draft:
        return None
    kept = {lang: summary for lang, summary in versions.by_lang.items() if not summary.draft}
    if len(kept) == len(versions.by_lang):
        return versions
    return replace(versions, by_lang=kept)


def without_barely_translated(
    versions: Versions, minimum: int, diagnostics: list[Diagnostic]
) -> Versions:
    """A translation that has less than `minimum` per cent falls back, and that is noted."""
    least = min(minimum, 100)  # more is reported with the settings
    held = {lang: each for lang, each in versions.by_lang.items() if each.translated < least}
    if not held:
        return versions
    for summary in held.values():
        message = f"Only {summary.translated}% of this lesson is translated, so it is not shown."
        hint = f"Translate {minimum}% of it, or lower minimumTranslated in course.yaml."
        code = Code.BARELY_TRANSLATED
        diagnostics.append(Diagnostic(summary.path, 1, "note", code, message, hint=hint))
    kept = {lang: summary for lang, summary in versions.by_lang.items() if lang not in held}
    return replace(versions, by_lang=kept, held_back=held)


def build_catalogue(site: Site, units_by_course: dict[str, Units]) -> Catalogue:
    """A course has an edition in each of its languages in which readers get any lesson."""
    editions = {}
    for course in site.courses.values():
        units = units_by_course[course.id]
        outline = _outline(course, units)
        lessons = [versions for versions in units.values() if versions.is_lesson]
        languages = [
            lang for lang in course.folders if any(each.shown_language(lang) for each in lessons)
        ]
        if languages:
            editions[course.id] = {
                lang: _edition(course, units, outline, lang, languages) for lang in languages
            }
    return Catalogue(editions, {course: units_by_course[course] for course in editions})


def humanise(name: str) -> str:
    """A title made of a file's or folder's name: `02-first_steps` gives `First steps`."""
    words = re.sub(r"^\d+[-_. ]+(?=\D)|[-_/]+", " ", name).strip() or name
    return words[0].upper() + words[1:]


def natural_key(name: str) -> list[tuple[int, str]]:
    """Sorts 2 before 10."""
    runs = re.findall(r"(\d*)(\D*)", name.casefold())
    return [(int(digits[:18] or -1), rest) for digits, rest in runs]


def _outline(course: Course, units: Units) -> list[_Chapter]:
    """The sections of course.yaml, and then one for each folder of the lessons that it omits."""
    unlisted = {name for name, versions in units.items() if versions.is_lesson}
    outline = [_chapter(section, unlisted) for section in course.settings.sections or []]
    taken_ids = {section.id for _, section in all_sections(course.settings)}
    for folder, lessons in groupby(_in_order(unlisted, units), posixpath.dirname):
        section = SectionRecord()
        if folder:
            section = SectionRecord("" if folder in taken_ids else folder, humanise(folder))
        outline.append(_Chapter(section, list(lessons), []))
        taken_ids.add(folder)
    return outline


def _chapter(section: SectionRecord, unlisted: set[str]) -> _Chapter:
    """Takes its lessons out of `unlisted`."""
    names = dict.fromkeys(listed_lesson(item).id for item in section.lessons)
    lessons = [name for name in names if name in unlisted]
    unlisted.difference_update(names)
    return _Chapter(section, lessons, [_chapter(inner, unlisted) for inner in section.sections])


def _in_order(lessons: set[str], units: Units) -> list[str]:
    orders = {lesson: units[lesson].source.order for lesson in lessons}

    def by_order(lesson: str) -> tuple[Any, ...]:
        return orders[lesson] is None, orders[lesson] or 0, natural_key(lesson), lesson

    def by_folder(lesson: str) -> tuple[Any, ...]:
        folder = posixpath.dirname(lesson)
        return natural_key(folder), folder

    ordered = sorted(lessons, key=by_order)
    if len(set(orders.values()) - {None}) < len(lessons):
        # `order` does not run through the course, so it counts only within each chapter.
        ordered.sort(key=by_folder)
    return ordered


def _edition(
    course: Course, units: Units, outline: list[_Chapter], lang: str, languages: list[str]
) -> Edition:
    settings = course.settings
    source = course.source
    assessed = _assessed_sections(units, lang)
    return Edition(
        id=course.id,
        lang=lang,
        source=source,
        languages=languages,
        title=pick(settings.title, lang, source) or Text(humanise(course.id), source),
        description=pick(settings.description, lang, source),
        audience=pick_all(settings.audience, lang, source),
        prerequisites=pick_all(settings.prerequisites, lang, source),
        outcomes=pick_all(settings.outcomes, lang, source),
        authors=pick_all(settings.authors, lang, source),
        translators=pick_translators(settings.translators, lang, source),
        license=settings.license,
        pass_mark=settings.pass_mark,
        sections=_sections(course, units, outline, lang, assessed),
        has_glossary=GLOSSARY in units,
        has_final=FINAL in assessed,
        old_address=by_language(settings.old_addresses, source).get(lang, ""),
        is_by_machine=lang in course.by_machine,
    )


def _sections(
    course: Course, units: Units, outline: list[_Chapter], lang: str, assessed: set[str]
) -> list[Section]:
    """Those in which readers of `lang` get any lesson."""
    sections = []
    for section, lessons, chapters in outline:
        shown = [lesson for lesson in lessons if units[lesson].shown_language(lang)]
        entries = [_entry(course, lesson, units[lesson], lang) for lesson in shown]
        inner = _sections(course, units, chapters, lang, assessed)
        if entries or inner:
            has_checkpoint = section.id != FINAL and section.id in assessed
            title = pick(section.title, lang, course.source)
            sections.append(Section(section.id, title, entries, inner, has_checkpoint))
    return sections


def _assessed_sections(units: Units, lang: str) -> set[str]:
    sections: set[str] = set()
    for versions in units.values():
        if not versions.is_lesson and (summary := versions.shown(lang)):
            sections.update(summary.checkpoints)
    return sections


def _entry(course: Course, lesson: str, versions: Versions, lang: str) -> Entry:
    shown_lang = versions.shown_language(lang) or lang
    summary = versions.by_lang[shown_lang]
    title = versions.held_back.get(lang, summary).title
    listed_title = course.units[lesson].listed_titles.get(lang)
    if listed_title and shown_lang != lang:
        title = Text(listed_title, lang)
    aliases = tuple([alias for alias in versions.aliases if alias != lesson])
    exercises = tuple(filter(None, summary.exercises))
    kind = summary.kind
    if course.id == PAGES:
        kind = "page"
    return Entry(lesson, title, kind, shown_lang, aliases, exercises)
