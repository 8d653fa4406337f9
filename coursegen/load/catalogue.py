"""Arranges compiled lessons into courses: what each language's readers get, and in what order."""

import posixpath
import re
from itertools import groupby
from typing import Any

from coursegen.load.languages import describe_language, is_language_tag, language_code
from coursegen.load.settings import by_language, listed_lesson
from coursegen.model.catalogue import Catalogue, Edition, Entry, Section, Versions, shown_language
from coursegen.model.lesson import Text
from coursegen.model.records import LanguageRecord, SectionRecord, Translatable, TranslatableList
from coursegen.model.site import ASSESSMENTS, GLOSSARY, Course, Site


def published(versions: Versions, *, drafts: bool) -> Versions:
    """A draft source hides its translations, and a draft translation falls back."""
    if drafts:
        return versions
    if next(iter(versions.values())).draft:
        return {}
    return {lang: summary for lang, summary in versions.items() if not summary.draft}


def build_catalogue(site: Site, versions: dict[str, dict[str, Versions]]) -> Catalogue:
    editions = {}
    for course in site.courses.values():
        units = versions[course.id]
        outline = _outline(course, units)
        languages = [
            lang
            for lang in course.folders
            if any(
                shown_language(units[lesson], lang) for _, lessons in outline for lesson in lessons
            )
        ]
        if languages:
            editions[course.id] = {
                lang: _edition(course, units, outline, lang, languages) for lang in languages
            }
    return Catalogue(editions, {course: versions[course] for course in editions})


def pick(text: Translatable | None, lang: str, source: str) -> Text | None:
    """A text in `lang` if it can be had, or else in the nearest language, the source's, or any."""
    choices = by_language(text, source)
    chosen = _nearest(choices, lang, source)
    return Text(choices[chosen], chosen) if chosen else None


def _nearest(choices: dict[str, Any], lang: str, source: str) -> str | None:
    if choices.get(lang) or not choices:
        return lang if choices else None
    base, script = lang.partition("-")[0], describe_language(LanguageRecord(lang)).script
    kin = [code for code in choices if code.partition("-")[0] == base and is_language_tag(code)]
    kin.sort(
        key=lambda code: (describe_language(LanguageRecord(code)).script != script, code != base)
    )
    return next((code for code in (*kin, source, *choices) if choices.get(code)), None)


def _pick_all(texts: TranslatableList | None, lang: str, source: str) -> list[Text]:
    if isinstance(texts, dict):
        choices = {language_code(tag): items for tag, items in texts.items()}
        chosen = _nearest(choices, lang, source)
        items = choices[chosen] if chosen else []
        return [
            Text(item, chosen or source) for item in ([items] if isinstance(items, str) else items)
        ]
    return [
        text
        for item in (texts if isinstance(texts, list) else [texts])
        if (text := pick(item, lang, source))
    ]


def humanise(name: str) -> str:
    words = re.sub(r"^\d+[-_. ]+(?=\D)|[-_/]+", " ", name).strip() or name
    return words[0].upper() + words[1:]


def natural_key(name: str) -> list[tuple[int, str]]:
    return [
        (int(digits[:18] or -1), rest)
        for digits, rest in re.findall(r"(\d*)(\D*)", name.casefold())
    ]


def _outline(course: Course, units: dict[str, Versions]) -> list[tuple[SectionRecord, list[str]]]:
    remaining = {lesson: None for lesson in units if lesson not in (GLOSSARY, ASSESSMENTS)}
    outline = []
    for section in course.settings.sections or []:
        lessons = [
            name
            for item in section.lessons
            if remaining.pop(name := listed_lesson(item).id, 0) is None
        ]
        outline.append((section, lessons))

    def position(lesson: str) -> tuple[Any, ...]:
        order = next(iter(units[lesson].values())).order
        return order is None, order or 0, natural_key(lesson), lesson

    ordered = sorted(remaining, key=position)
    orders = [next(iter(units[lesson].values())).order for lesson in ordered]
    if None in orders or len(set(orders)) < len(orders):
        # `order` does not run through the course, so it counts only within each chapter.
        ordered.sort(
            key=lambda lesson: (natural_key(posixpath.dirname(lesson)), posixpath.dirname(lesson))
        )
    seen = {section.id for section, _ in outline}
    for chapter, run in groupby(ordered, posixpath.dirname):
        section = SectionRecord(
            "" if chapter in seen else chapter, humanise(chapter) if chapter else None
        )
        outline.append((section, list(run)))
        seen.add(chapter)
    return outline


def _edition(
    course: Course,
    units: dict[str, Versions],
    outline: list[tuple[SectionRecord, list[str]]],
    lang: str,
    languages: list[str],
) -> Edition:
    settings, source = course.settings, course.source
    assessments = units.get(ASSESSMENTS, {})
    assessed = shown_language(assessments, lang)
    checkpoints = assessments[assessed].checkpoints if assessed else {}
    sections = []
    for section, lessons in outline:
        if entries := [
            entry for lesson in lessons if (entry := _entry(course, lesson, units[lesson], lang))
        ]:
            has_checkpoint = bool(section.id) and section.id in checkpoints
            sections.append(
                Section(section.id, pick(section.title, lang, source), entries, has_checkpoint)
            )
    return Edition(
        id=course.id,
        lang=lang,
        source=source,
        languages=languages,
        title=pick(settings.title, lang, source) or Text(humanise(course.id), source),
        description=pick(settings.description, lang, source),
        audience=_pick_all(settings.audience, lang, source),
        prerequisites=_pick_all(settings.prerequisites, lang, source),
        outcomes=_pick_all(settings.outcomes, lang, source),
        authors=_pick_all(settings.authors, lang, source),
        translators=_translators(settings.translators, lang, source),
        license=settings.license,
        pass_mark=settings.pass_mark,
        sections=sections,
        has_glossary=bool(shown_language(units.get(GLOSSARY, {}), lang)),
        has_final="" in checkpoints,
    )


def _translators(names: TranslatableList | None, lang: str, source: str) -> list[Text]:
    """One language's translators get no credit for another's."""
    return [
        text
        for text in _pick_all(names, lang, source)
        if not isinstance(names, dict) or f"{lang}-".startswith(f"{text.lang}-")
    ]


def _entry(course: Course, lesson: str, versions: Versions, lang: str) -> Entry | None:
    if (shown := shown_language(versions, lang)) is None:
        return None
    summary, title = versions[shown], versions[shown].title
    if shown != lang and (listed := course.units[lesson].listed_titles.get(lang)):
        title = Text(listed, lang)
    aliases = tuple(
        dict.fromkeys(
            alias for version in versions.values() for alias in version.aliases if alias != lesson
        )
    )
    return Entry(lesson, title, summary.kind, shown, aliases)
