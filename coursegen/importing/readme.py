"""A format with no title among its settings has one in its README."""

from coursegen.importing.markdown.headings import headings_of
from coursegen.importing.source import Source


def readme_title(source: Source) -> str:
    """Empty if there is none."""
    if not source.has("README.md"):
        return ""
    headings = headings_of(source.lines("README.md"))
    return next((heading.words for heading in headings[:1] if heading.level == 1), "")
