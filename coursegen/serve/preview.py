"""The site as last built, which the server reads and open pages wait on."""

import os
import threading
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from coursegen.assets.lookup import file_digest
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic, UsageError, has_errors
from coursegen.model.paths import base_path
from coursegen.pipeline.build import Build, BuildResult, Options, open_build
from coursegen.pipeline.cache import BlobLost, Memory
from coursegen.pipeline.compiling import Progress
from coursegen.pipeline.loading import Edits, Groundwork
from coursegen.pipeline.workers import core_count
from coursegen.render.jobs import ThemeFault
from coursegen.serve.moves import Moves
from coursegen.serve.target import PREVIEW, PreviewSink, rehearse


class State(Struct, frozen=True):
    version: str = ""  # changes with the files or the errors
    errors: list[Diagnostic] = []
    base_path: str = "/"
    files: frozenset[str] = frozenset()
    moved: dict[str, str] = {}  # from the path that a renamed lesson had to the one it has


class Preview:
    def __init__(self, root: str, folder: str) -> None:
        self.root = root
        self.folder = folder
        self.state = State()
        self._memory = Memory()
        self._moves = Moves()
        self._groundwork: Groundwork | None = None  # of the last build, if it came to its end
        self._changed = threading.Condition()
        self._options = Options(
            jobs=core_count(), shows_drafts=True, shows_instructor_notes=True, likely_target=PREVIEW
        )

    def rebuild(
        self, progress: Progress | None = None, edited: set[str] | None = None
    ) -> BuildResult:
        """A failed build keeps the last good files, and adds its errors.

        `edited` are all the files that have changed since the last call, if that is known.
        """
        edits = self._edits(edited)
        self._groundwork = None
        try:
            with open_build(self.root, self._options, progress, self._memory, edits) as build:
                result = self._write(build)
        except UsageError as error:
            # Mid-checkout, even the courses folder may be missing.
            result = BuildResult(False, [Diagnostic(".", 1, "error", Code.UNREADABLE, str(error))])
            self._announce(self.state, result)
            return result
        self._groundwork = build.groundwork
        return result

    def _edits(self, edited: set[str] | None) -> Edits | None:
        """None unless units' files are all that has changed."""
        groundwork = self._groundwork
        if not edited or not groundwork or has_errors(groundwork.diagnostics, strict=False):
            return None
        courses = groundwork.site.courses.values()
        units = [unit for course in courses for unit in course.units.values()]
        if edited.difference(*[unit.files.values() for unit in units]):
            return None
        # A logo may lie in a folder that is not watched.
        for picture in groundwork.identity.assets:
            if file_digest(os.path.join(self.root, picture.source)) != picture.source_digest:
                return None
        return Edits(groundwork, edited)

    def _write(self, build: Build) -> BuildResult:
        if build.ok:
            # Before any page changes, or it would reload where it stands.
            self.state = replace(self.state, moved=self._moves.update(build.catalogue))
        result = build.write(PREVIEW, PreviewSink(self.folder, self._show_early))
        state = self.state
        if result.ok or not state.files:
            state = replace(state, base_path=base_path(build.site.settings.base_url))
        if result.ok:
            state = replace(state, files=frozenset(build.files))
        self._announce(state, result)
        return result

    def _show_early(self, paths: set[str]) -> None:
        if self.state.files:
            self._announce(
                replace(self.state, files=self.state.files | paths),
                BuildResult(True, [], written=len(paths)),
            )

    def _announce(self, state: State, result: BuildResult) -> None:
        state = replace(
            state, errors=[item for item in result.diagnostics if item.severity == "error"]
        )
        if result.written or state != self.state:
            with self._changed:
                self.state = replace(state, version=os.urandom(6).hex())
                self._changed.notify_all()

    def rehearse(self) -> None:
        """Loads what an edit needs, which workers or the cache have so far spared this process."""
        # Whatever is wrong, the next real build reports it.
        with (
            suppress(UsageError, BlobLost, ThemeFault),
            open_build(self.root, self._options, memory=self._memory) as build,
        ):
            if build.ok:
                rehearse(build)

    @property
    def is_lost(self) -> bool:
        """Whether the built files have been deleted, as by `git clean`."""
        return bool(self.state.files) and not self.state.errors and not os.path.isdir(self.folder)

    def next_state(self, version: str, timeout: float) -> State:
        with self._changed:
            self._changed.wait_for(lambda: self.state.version != version, timeout)
            return self.state
