"""Links within a course are typed as addresses on huggingface.co, in several spellings."""

import posixpath
import re

from coursegen.importing.course import Course, names_in
from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.prose import ProseRule
from coursegen.importing.source import Source

_HOST = r"https://(?:huggingface|hf)\.co"
_PACKAGE = re.compile(r"""^\s*package(?:_name)?:\s*["']?([\w-]+)""", re.MULTILINE)


class Addresses:
    """`rule` gives each such link from the course's root, where the core finds it."""

    def __init__(self, source: Source, course: Course) -> None:
        self._names = {*names_in(course.outline), *course.redirects}
        packages = _packages(source) or [source.root.name]
        self.site = f"https://huggingface.co/learn/{packages[-1]}"
        own = "|".join(map(re.escape, packages))
        languages = "|".join(re.escape(posixpath.basename(f)) for f in course.folders.values())
        self.rule = ProseRule(
            rf"""(?P<before>\]\(|<a\s[^<>]*?href=["']?)(?:{_HOST})?(?:/learn|/docs)?/(?:{own})/"""
            rf"""(?:(?:{languages})/)?(?P<name>[^\s()#?"'<>]++)(?P<rest>[^\s()"'<>]*+)""",
            self._from_root,
        )

    def _from_root(self, link: re.Match[str], _at: Line) -> str | None:
        if link["name"].rstrip("/") not in self._names:
            return None
        return f"{link['before']}/{link['name']}{link['rest']}"


def chapter_starts(course: Course) -> dict[str, str]:
    """A folder's address leads to its first page."""
    names = reversed(names_in(course.outline))
    return {posixpath.dirname(name): name for name in names if "/" in name}


def _packages(source: Source) -> list[str]:
    """The course's names on the site, which only the workflows that publish it say."""
    paths = filter(source.has, source.files(".github/workflows"))
    return sorted({name for path in paths for name in _PACKAGE.findall(source.text(path))})
