"""Reasons for an import not to write a file."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec.structs import replace

from coursegen.content.unit import UnitCompiler
from coursegen.load.languages import describe_language
from coursegen.markup.svg_file import parse_svg
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.digest import digest
from coursegen.model.document import Unreadable
from coursegen.model.records import LanguageRecord
from coursegen.model.site import COURSE_TEXTS, CompileSettings
from coursegen.publish.single_file import is_inside
from coursegen.translation.merging import Merge
from coursegen.translation.pairs import BODY, UnitPair
from coursegen.translation.precedence import takes_over_course
from coursegen.translation.set_aside import SET_ASIDE


class Refusal(NamedTuple):
    """Why a file is not written. `reason` is the end of a sentence."""

    code: Code
    reason: str
    hint: str

    def diagnostic(self, path: str) -> Diagnostic:
        """The error to show for the file at `path`."""
        message = f"This file was not written: {self.reason}"
        return Diagnostic(path, 1, "error", self.code, message, hint=self.hint)


def unit_refusal(unit: UnitPair, merges: list[Merge]) -> Refusal | None:
    """Why none of a unit's files may be written, if there is a reason."""
    has_new_text = any(merge.new_text for merge in merges)
    has_new_body = any(merge.text.key == BODY and merge.new_text is not None for merge in merges)
    if unit.translation_markup != unit.markup and has_new_text and not has_new_body:
        reason = f"it is in {unit.translation_markup}, and its source in {unit.markup}."
        return Refusal(Code.NOT_LINED_UP, reason, "Translate its body, and pass --rebuild.")
    course = unit.work.course
    if takes_over_course(unit.work.site, course, unit.lang):
        reason = f"'{unit.lang}' would become the course's source language."
        hint = f"Put 'source: {course.source}' in course.yaml first."
        return Refusal(Code.BAD_LANGUAGE, reason, hint)
    return None


def file_refusal(unit: UnitPair, path: str, text: str) -> Refusal | None:
    """Why `text` may not be written as the unit's file, or as one of its figures."""
    root = unit.work.site.root
    course = unit.work.course
    # coursegen.yaml lies in no course's folder.
    is_plain_settings = path == course.settings_path and "/" not in path
    is_plain_settings = is_plain_settings and not os.path.islink(os.path.join(root, path))
    if not (is_plain_settings or is_inside(root, course.folder, path)):
        hint = "Put a copy in the link's place."
        return Refusal(Code.SYMLINK, "it lies behind a symbolic link.", hint)
    was_read = (unit.translation and path == unit.path) or path in course.assets.values()
    if not was_read and os.path.lexists(os.path.join(root, path)):
        return Refusal(Code.DUPLICATE_FILE, "something else has its name.", "Move that away.")
    if unit.original.id == COURSE_TEXTS:
        return None
    if path != unit.path:
        return _figure_fault(text) if path.lower().endswith(".svg") else None
    return _build_fault(unit, text)


def copy_refusal(unit: UnitPair, copy: str) -> Refusal | None:
    """Why a file's former text cannot be kept at `copy`, so that the file must stay as it is."""
    if is_inside(unit.work.site.root, SET_ASIDE, copy):
        return None
    reason = f"its former text would go to {copy}, behind a symbolic link."
    return Refusal(Code.SYMLINK, reason, "Remove the link.")


def _figure_fault(text: str) -> Refusal | None:
    try:
        parse_svg(text)
    except Unreadable as fault:
        return Refusal(fault.code, fault.message, "Check the tags in the figure's labels.")
    return None


def _build_fault(unit: UnitPair, text: str) -> Refusal | None:
    """The first error that a build would find in the new file, which is tried out on a copy."""
    work = unit.work
    source = unit.original.source
    paths = {source.lang: source.document.path, unit.lang: unit.path}
    trial = replace(work.course.units[unit.original.id], files=paths, accepted={})
    languages = {unit.lang: describe_language(LanguageRecord(unit.lang))} | work.site.languages
    with TemporaryDirectory(prefix="coursegen-") as root:
        for path, content in ((source.document.path, source.document.text), (unit.path, text)):
            file = Path(root, path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(content, encoding="utf-8")
        settings = CompileSettings(languages, work.site.embeds, components=())
        compiled = UnitCompiler(root, trial, settings, work.files, digest).compile()
    for diagnostic in compiled.by_lang[unit.lang].diagnostics:
        if diagnostic.severity == "error":
            return Refusal(diagnostic.code, diagnostic.message, diagnostic.hint)
    return None
