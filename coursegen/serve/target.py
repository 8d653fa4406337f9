"""What a preview builds, and how it gets an edited lesson to its reader soonest."""

from collections.abc import Callable

from coursegen.assets.lookup import CourseAssets
from coursegen.model.digest import digest
from coursegen.pipeline.build import Build
from coursegen.pipeline.rendering import Rendering, plan_stage, renderer_for
from coursegen.pipeline.sinks import FolderSink
from coursegen.publish.commit import commit
from coursegen.render.target import Target, outputs
from coursegen.targets import site

# It has no service worker, which would keep old pages, and nothing that only a host needs.
PREVIEW = Target(
    stages=(outputs("coursegen.serve", "edited"), site.COURSES + site.LESSONS + site.AROUND_COURSES)
)


class PreviewSink(FolderSink):
    """Puts edited lessons in place before the rest is made, and tells `show` their paths."""

    def __init__(self, path: str, show: Callable[[set[str]], None]) -> None:
        super().__init__(path)
        self._show = show
        self._has_lessons = False

    def after_stage(self, rendering: Rendering) -> None:
        is_lessons_stage = not self._has_lessons
        self._has_lessons = True
        # After a change to the theme or the settings, they need files that are yet to be made.
        has_same_context = self.before.context == rendering.context_digest
        if is_lessons_stage and has_same_context and rendering.staged:
            wanted = rendering.staged | self.before.signatures.keys()
            commit(self.path, rendering.staging, rendering.staged, wanted)
            self._show(rendering.staged)


def rehearse(build: Build) -> None:
    """Does a sample of an edit's work and drops the result, to have all that it needs loaded."""
    from coursegen.content.unit import UnitCompiler

    course = next(iter(build.site.courses.values()))
    unit = next(reversed(course.units.values()))
    files = CourseAssets(build.root, course.assets, build.cache.assets)
    UnitCompiler(build.root, unit, build.compile_settings, files, digest).compile()

    planner = build.planner(PREVIEW)
    jobs = [job for stage in PREVIEW.stages for job in plan_stage(stage, planner)]
    renderer = renderer_for(planner.context)
    renderer.prepare(planner.editions, build.cache.without_memory())
    for job in {(job.kind, job.lang): job for job in jobs if job.course}.values():
        list(renderer.run(job))
