"""Reasons for an import not to write a file. Each check raises `Refused`."""

import os
from typing import Any

from msgspec.structs import replace

from coursegen.content.lesson_record import LessonRecord
from coursegen.content.unit import UnitCompiler
from coursegen.load.languages import describe_language
from coursegen.load.records import Loaded
from coursegen.markup.svg_file import parse_svg
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.digest import digest
from coursegen.model.document import Unreadable
from coursegen.model.records import LanguageRecord
from coursegen.model.site import CompileSettings
from coursegen.publish.single_file import is_inside
from coursegen.revisions.vouching import place_of_lone
from coursegen.translation.merging import Merge
from coursegen.translation.pairs import BODY, UnitPair
from coursegen.translation.precedence import takes_over_course
from coursegen.translation.set_aside import SET_ASIDE


class Refused(Exception):
    """Why the file at `path` is not written. `reason` is the end of a sentence."""

    def __init__(self, path: str, code: Code, reason: str, hint: str) -> None:
        message = f"This file was not written: {reason}"
        super().__init__(message)
        self.diagnostic = Diagnostic(path, 1, "error", code, message, hint=hint)


def check_unit(unit: UnitPair, merges: list[Merge]) -> None:
    """Whether any of a unit's files may be written."""
    has_new_text = any(merge.new_text for merge in merges)
    has_new_body = any(merge.text.key == BODY and merge.new_text is not None for merge in merges)
    if unit.translation_markup != unit.markup and has_new_text and not has_new_body:
        reason = f"it is in {unit.translation_markup}, and its source in {unit.markup}."
        hint = "Translate its body, and pass --rebuild."
        raise Refused(unit.path, Code.NOT_LINED_UP, reason, hint)
    course = unit.work.course
    if takes_over_course(unit.work.site, course, unit.lang):
        reason = f"'{unit.lang}' would become the course's source language."
        hint = f"Put 'source: {course.source}' in course.yaml first."
        raise Refused(unit.path, Code.BAD_LANGUAGE, reason, hint)
    if _exercise_needs_id(unit):
        reason = "its exercise has no id, and the source now has several."
        hint = "Give it the id of the one that it translates, and export it again."
        raise Refused(unit.path, Code.TRANSLATION_MISMATCH, reason, hint)


def _exercise_needs_id(unit: UnitPair) -> bool:
    """An import would take it for the source's first, and write that one's words over it."""
    data = unit.translation and unit.translation.data
    exercise = isinstance(data, dict) and data.get("exercise")
    if not isinstance(exercise, dict) or exercise.get("id"):
        return False
    return place_of_lone(unit.original.parts, [unit.recorded or {}]) != 0


def check_file(unit: UnitPair, path: str, text: str) -> None:
    """Whether `text` may be written as the unit's file, or as one of its figures."""
    root = unit.work.site.root
    course = unit.work.course
    # coursegen.yaml lies in no course's folder.
    is_plain_settings = "/" not in path and not os.path.islink(os.path.join(root, path))
    if not (is_plain_settings or is_inside(root, course.folder, path)):
        hint = "Put a copy in the link's place."
        raise Refused(path, Code.SYMLINK, "it lies behind a symbolic link.", hint)
    was_read = (unit.translation and path == unit.path) or path in course.assets.values()
    if not was_read and os.path.lexists(os.path.join(root, path)):
        raise Refused(path, Code.DUPLICATE_FILE, "something else has its name.", "Move that away.")
    if path.lower().endswith(".svg"):
        try:
            parse_svg(text)
        except Unreadable as fault:
            hint = "Check the tags in the figure's labels."
            raise Refused(path, fault.code, fault.message, hint) from None


def check_copy(unit: UnitPair, path: str, copy: str) -> None:
    """Whether the former text of the file at `path` can be kept at `copy`."""
    if not is_inside(unit.work.site.root, SET_ASIDE, copy):
        reason = f"its former text would go to {copy}, behind a symbolic link."
        raise Refused(path, Code.SYMLINK, reason, "Remove the link.")


def check_fields(unit: UnitPair, new: Loaded[Any]) -> None:
    """Whether a build would find an error in the fields of the unit's new file."""
    work = unit.work
    source = unit.original.source
    loaded = {
        source.lang: Loaded(source.document, source.record, source.params),
        unit.lang: _without_body(new),
    }
    paths = {lang: each.document.path for lang, each in loaded.items()}
    trial = replace(work.course.units[unit.original.id], files=paths, accepted={})
    languages = {unit.lang: describe_language(LanguageRecord(unit.lang))} | work.site.languages
    settings = CompileSettings(languages, work.site.embeds, components=())
    UnitCompiler(work.site.root, trial, settings, work.files, digest, loaded).check(unit.lang)
    for diagnostic in new.document.diagnostics:
        if diagnostic.severity == "error":
            raise Refused(unit.path, diagnostic.code, diagnostic.message, diagnostic.hint)


def _without_body(loaded: Loaded[Any]) -> Loaded[Any]:
    """A body is slow to compile, and its messages and its shape have been checked."""
    if not isinstance(loaded.record, LessonRecord) or not loaded.record.body.strip():
        return loaded
    return loaded._replace(record=replace(loaded.record, **{loaded.record.body_key: "…"}))
