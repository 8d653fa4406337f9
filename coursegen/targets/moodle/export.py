"""From a compiled site to a question bank on disk."""

from collections.abc import Iterator
from functools import cache, partial
from pathlib import Path

from msgspec import msgpack
from msgspec.structs import replace

from coursegen.load.records import line_finder
from coursegen.model.diagnostic import Diagnostic, UsageError
from coursegen.model.document import field_name
from coursegen.pipeline.build import Build, BuildResult
from coursegen.pipeline.rendering import Rendering
from coursegen.pipeline.sinks import Sink
from coursegen.publish.commit import Changes
from coursegen.publish.single_file import refuse_unless_ours, write_file
from coursegen.render.target import LinkPolicy, Target, outputs
from coursegen.targets.moodle.bank import BANK, OPENING, REPORT
from coursegen.targets.moodle.report import Report
from coursegen.targets.scope import chosen_scope

_MOODLE = Target(
    stages=(outputs("coursegen.targets.moodle", "bank"),),
    links=LinkPolicy(has_host=False),
    layer="moodle",
    has_picture_sizes=False,
)


class _BankSink(Sink):
    """One XML file. The report that was staged beside it becomes diagnostics."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.report = Report()

    def after_stage(self, rendering: Rendering) -> None:
        self.report = msgpack.decode(Path(rendering.staging, REPORT).read_bytes(), type=Report)

    def check(self, rendering: Rendering) -> Iterator[Diagnostic]:
        lines_of = cache(partial(line_finder, rendering.context.root))
        for note in self.report.notes:
            path, at = note.written.path, note.written.at
            line = lines_of(path)(at, None)
            yield Diagnostic(path, line, "note", note.code, note.message, field_name(at), note.hint)

    def receive(self, rendering: Rendering) -> Changes:
        if not self.report.questions:
            raise UsageError("The course has no question or exercise that Moodle can take.")
        is_written = write_file(self.path, Path(rendering.staging, BANK).read_bytes())
        return Changes(written=int(is_written), removed=0)


def export(build: Build, course: str | None, lang: str | None, path: Path) -> BuildResult:
    """The result's `pages` counts questions, and its `output` is None if nothing was written."""
    refuse_unless_ours(path, _is_bank)
    if not build.ok:
        return build.result()
    target = replace(_MOODLE, scope=chosen_scope(build.catalogue, course, lang))
    sink = _BankSink(str(path))
    result = build.write(target, sink)
    return replace(result, pages=sink.report.questions)


def _is_bank(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(OPENING)) == OPENING.encode()
