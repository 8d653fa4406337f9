"""Takes a unit of any kind from its files to compiled versions and their summaries."""

import posixpath
from collections.abc import Callable
from itertools import chain
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from coursegen.assets.lookup import CourseAssets
from coursegen.content.directive import directives_of
from coursegen.content.registry import any_of, discover
from coursegen.content.units.kind import Outcome, UnitKind
from coursegen.load.records import Loaded, load_record
from coursegen.markup.borrowing import Borrowing, Wording
from coursegen.markup.workspace import Workspace
from coursegen.model.catalogue import Versions
from coursegen.model.compiled import CompiledUnit, Summary, Text
from coursegen.model.paths import path_in_course
from coursegen.model.resolved import Origin
from coursegen.model.site import CompileSettings, Unit
from coursegen.revisions.layouts import moved_parts
from coursegen.revisions.outdated import Revision

KINDS: dict[str, UnitKind[Any, Any]] = discover("coursegen.content.units", "KIND")

_encode = msgpack.Encoder().encode
decode_unit: Callable[[bytes], Any] = msgpack.Decoder(
    any_of(kind.compiled for kind in KINDS.values())
).decode


class UnitCompiler:
    """Reads a unit's files when it is made, unless they are `loaded` already.

    `store` keeps some bytes, and returns their name.
    """

    def __init__(
        self,
        root: str,
        unit: Unit,
        settings: CompileSettings,
        files: CourseAssets,
        store: Callable[[bytes], str],
        loaded: dict[str, Loaded[Any]] | None = None,
    ) -> None:
        self._unit = unit
        self._settings = settings
        self._files = files
        self._store = store
        self._directives = directives_of(settings.components)
        self._kind = KINDS[unit.kind]
        self._loaded = loaded or {
            lang: load_record(root, path, self._kind.shape) for lang, path in unit.files.items()
        }

    def compile(self) -> Versions:
        """The source goes first, so that a fault in inherited text is reported only there."""
        unit = self._unit
        summaries = {}
        wording = None
        if len(unit.files) > 1:
            wording = Wording(self._settings.languages[unit.source])
        source = self._compile(unit.source, None, wording)
        summaries[unit.source] = self._summary(unit.source, source)
        parts = []
        if source and wording and unit.accepted:
            folders = self._origin(unit.source).folders
            parts = self._kind.parts(self._loaded[unit.source].record, self._files, folders)
        for lang in unit.files:
            if lang == unit.source:
                continue
            outcome = None
            if source and wording:
                outcome = self._translation(lang, source, wording, Revision(source.compiled, parts))
            summaries[lang] = self._summary(lang, outcome)
        return Versions(unit.kind, unit.source, summaries)

    def check(self, lang: str) -> None:
        """Only reports one translation's faults, on its document."""
        loaded = self._loaded[self._unit.source]
        source = self._kind.as_source(self._workspace(self._unit.source), loaded.record, loaded)
        self._compile(lang, source, None)

    def _workspace(self, lang: str) -> Workspace:
        origin = self._origin(lang)
        return Workspace(self._unit, origin, self._settings, self._files, self._directives)

    def _translation(
        self, lang: str, source: Outcome[Any], wording: Wording, revision: Revision
    ) -> Outcome[Any] | None:
        """With its notices. What was accepted in the source's words is meant to stay so."""
        recorded = self._unit.accepted.get(lang, [])
        changes = revision.changes(recorded)
        is_unfinished = self._unit.is_unfinished.get(lang)  # None if the lock cannot tell
        if recorded and not changes:
            is_unfinished = False
        borrowing = Borrowing(wording, is_unfinished=bool(is_unfinished))
        # `pt-BR` may well agree with `pt`.
        is_variant = lang.partition("-")[0] == self._unit.source.partition("-")[0]
        outcome = self._compile(lang, source.as_source, None if is_variant else borrowing)
        if outcome is None:
            return None
        compiled, summary = outcome.compiled, outcome.summary
        if self._unit.is_lesson and not is_variant:
            split = map(borrowing.by_language, compiled.passages)
            compiled = replace(compiled, passages=list(chain.from_iterable(split)))
        if is_unfinished or (is_unfinished is None and borrowing.words_left):
            compiled = replace(compiled, is_partial=True)
            summary = replace(summary, translated=borrowing.per_cent)
        if lang in self._unit.by_machine:
            compiled = replace(compiled, is_by_machine=True)
        compiled = revision.with_notices(compiled, changes, recorded)
        return outcome._replace(compiled=compiled, summary=summary)

    def _compile(
        self, lang: str, source: Any, wording: Wording | Borrowing | None
    ) -> Outcome[Any] | None:
        """None if the file could not be read."""
        loaded: Loaded[Any] = self._loaded[lang]
        if loaded.record is None:
            return None
        workspace = self._workspace(lang)
        workspace.wording = wording
        layouts = self._unit.layouts.get(lang, [])
        workspace.moved_parts = moved_parts(self._kind.graded(loaded.record), layouts)
        outcome = self._kind.compile(workspace, loaded.record, loaded, source)
        return outcome._replace(
            compiled=_with_gathered(outcome.compiled, workspace),
            summary=_summary_with_gathered(outcome.summary, workspace),
        )

    def _summary(self, lang: str, outcome: Outcome[Any] | None) -> Summary:
        document = self._loaded[lang].document
        diagnostics = list(document.diagnostics)
        if outcome is None:
            return Summary(document.path, Text(self._unit.id, lang), diagnostics)
        blob = self._store(_encode(outcome.compiled))
        return replace(outcome.summary, blob=blob, diagnostics=diagnostics)

    def _origin(self, lang: str) -> Origin:
        loaded = self._loaded[lang]
        own = path_in_course(self._unit.files[lang])
        source = path_in_course(self._unit.source_path)
        folders = (posixpath.dirname(own), posixpath.dirname(source), "assets")
        return Origin(
            document=loaded.document,
            language=self._settings.languages[lang],
            is_html=self._kind.is_html(loaded.record),
            folders=tuple(dict.fromkeys(folders)),
            data_folders=(own.partition("/")[0], source.partition("/")[0], "assets"),
        )


def _with_gathered(compiled: CompiledUnit, workspace: Workspace) -> CompiledUnit:
    return replace(
        compiled,
        id=workspace.unit.id,
        lang=workspace.lang,
        path=workspace.origin.document.path,
        headings=workspace.headings,
        passages=workspace.passages,
        listings=workspace.listings,
        runs=workspace.runs,
        components=workspace.components,
        figures=workspace.figures,
        has_math=workspace.has_math,
        cited_equations=workspace.equations.cited_numbers(),
        scripts=workspace.scripts,
    )


def _summary_with_gathered(summary: Summary, workspace: Workspace) -> Summary:
    return replace(
        summary,
        remote_hosts=sorted(workspace.remote_hosts),
        run_languages=sorted(workspace.run_languages),
        anchors=list(workspace.ids),
        heading_ids=[heading.id for heading in workspace.headings],
        links=workspace.links,
        has_instructor_notes=workspace.has_instructor_notes,
        assets=list(workspace.assets.values()),
    )
