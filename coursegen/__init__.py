"""A static site generator for multilingual courses."""

import os
from typing import TYPE_CHECKING

from coursegen.model.diagnostic import Diagnostic, UsageError

if TYPE_CHECKING:
    from coursegen.pipeline.build import BuildResult

__all__ = ["Diagnostic", "UsageError", "build"]


def build(
    path: str | os.PathLike[str] = ".",
    *,
    output: str | os.PathLike[str] | None = None,
    base_url: str | None = None,
    instructor: bool = False,
    strict: bool = False,
    cache: bool = True,
    jobs: int | None = None,
) -> "BuildResult":
    """Builds the site in `path`, and prints nothing.

    Faults in the content are in the result's `diagnostics`, with `ok` false. A wrong folder or
    argument raises `UsageError`. On macOS and Windows, or with threads running, pass `jobs` to
    build in parallel, and call this under `if __name__ == "__main__":`.
    """
    from coursegen.pipeline.build import Options
    from coursegen.targets.site.build import build_site

    options = Options(base_url, strict, cache, jobs, shows_instructor_notes=instructor)
    return build_site(path, output, options)
