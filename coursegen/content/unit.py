"""Takes a unit of any kind from its files to compiled versions and their summaries."""

import posixpath
from collections.abc import Callable
from typing import Any

from msgspec import msgpack
from msgspec.structs import replace

from coursegen.assets.lookup import CourseAssets
from coursegen.content.directive import directives_of
from coursegen.content.registry import any_of, discover
from coursegen.content.units.kind import Outcome, UnitKind
from coursegen.load.records import Loaded, load_record
from coursegen.markup.workspace import Workspace
from coursegen.model.catalogue import Versions
from coursegen.model.compiled import CompiledUnit, Summary, Text
from coursegen.model.paths import path_in_course
from coursegen.model.resolved import Origin
from coursegen.model.site import CompileSettings, Unit
from coursegen.revisions.outdated import Revision

KINDS: dict[str, UnitKind[Any, Any]] = discover("coursegen.content.units", "KIND")

_encode = msgpack.Encoder().encode
decode_unit: Callable[[bytes], Any] = msgpack.Decoder(
    any_of(kind.compiled for kind in KINDS.values())
).decode


class UnitCompiler:
    """Reads a unit's files when it is made. `store` keeps some bytes, and returns their name."""

    def __init__(
        self,
        root: str,
        unit: Unit,
        settings: CompileSettings,
        files: CourseAssets,
        store: Callable[[bytes], str],
    ) -> None:
        self._unit = unit
        self._settings = settings
        self._files = files
        self._store = store
        self._directives = directives_of(settings.components)
        self._kind = KINDS[unit.kind]
        self._loaded = {
            lang: load_record(root, path, self._kind.shape) for lang, path in unit.files.items()
        }

    def compile(self) -> Versions:
        """The source goes first, so that a fault in inherited text is reported only there."""
        unit = self._unit
        summaries = {}
        source = self._compile(unit.source, None)
        summaries[unit.source] = self._summary(unit.source, source)
        revision = None
        if source and unit.accepted:
            folders = self._origin(unit.source).folders
            parts = self._kind.parts(self._loaded[unit.source].record, self._files, folders)
            revision = Revision(source.compiled, parts)
        for lang in unit.files:
            if lang == unit.source:
                continue
            outcome = source and self._compile(lang, source.as_source)
            if outcome and revision and lang in unit.accepted:
                outdated = revision.notice(outcome.compiled, unit.accepted[lang])
                outcome = outcome._replace(compiled=replace(outcome.compiled, outdated=outdated))
            summaries[lang] = self._summary(lang, outcome)
        return Versions(unit.kind, unit.source, summaries)

    def _compile(self, lang: str, source: Any) -> Outcome[Any] | None:
        """None if the file could not be read."""
        loaded: Loaded[Any] = self._loaded[lang]
        if loaded.record is None:
            return None
        origin = self._origin(lang)
        workspace = Workspace(self._unit, origin, self._settings, self._files, self._directives)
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
