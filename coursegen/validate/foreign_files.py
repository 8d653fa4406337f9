"""Names files that look like lessons, and would be left out with no word."""

import os
import posixpath
from collections.abc import Iterator

from coursegen.model.catalogue import Catalogue
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.site import PAGES, Course, Site

_IMPORT = "'coursegen import' converts the course that it comes from."
_REWRITE = "Convert it to Markdown, with pandoc for example."
_HINTS = {
    ".mdx": _IMPORT,
    ".ipynb": f"{_IMPORT} To offer it as a download, link to it.",
    ".rst": _REWRITE,
    ".adoc": _REWRITE,
    ".qmd": _REWRITE,
    ".rmd": _REWRITE,
    ".markdown": "Rename it to end in .md.",
}


def check_foreign_files(site: Site, catalogue: Catalogue) -> Iterator[Diagnostic]:
    """A file that a lesson links to is a download, and is not at fault."""
    if os.path.isfile(os.path.join(site.root, "index.md")):
        hint = f"For the home page's text, move it to pages/{next(iter(site.languages), 'en')}/."
        yield _left_out("index.md", "It is outside courses/ and pages/", hint)
    suspects = [fault for course in site.courses.values() for fault in _suspects(course)]
    if suspects:
        used = {asset.source for summary in catalogue.summaries() for asset in summary.assets}
        yield from (fault for fault in suspects if fault.path not in used)


def _suspects(course: Course) -> Iterator[Diagnostic]:
    for in_course, path in course.assets.items():
        steps = in_course.lower().split("/")
        stem, suffix = posixpath.splitext(steps[-1])
        if stem == "readme" or "assets" in steps or any(step[0] == "_" for step in steps):
            continue
        if suffix in _HINTS:
            yield _left_out(path, f"coursegen does not read {suffix} files", _HINTS[suffix])
        elif len(steps) == 1 and suffix == ".md" and (stem == "index" or course.id == PAGES):
            hint = f"Move it to {course.folder}/{course.folders[course.source]}/."
            yield _left_out(path, "It is in no language's folder", hint)


def _left_out(path: str, reason: str, hint: str) -> Diagnostic:
    message = f"This file is not published. {reason}."
    return Diagnostic(path, 1, "warning", Code.FOREIGN_FILE, message, hint=hint)
