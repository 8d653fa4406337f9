"""Where each page lives. A path is relative to the site's root, and a page's path ends with a slash."""

from functools import lru_cache
from urllib.parse import quote, unquote, urlsplit

from coursegen.model.site import GLOSSARY

ASSETS = "-/assets/"
RESERVED_COURSE_NAMES = frozenset({"-", "search", "index.html", "404.html"})


def base_path(base_url: str) -> str:
    """Where on its host the site is, not percent-encoded."""
    return unquote(urlsplit(base_url).path) or "/"


def course_path(lang: str, course: str) -> str:
    return f"{lang}/{course}/"


def extra_path(lang: str, course: str, name: str) -> str:
    """A course's generated page, such as `glossary` or `checkpoint/basics`."""
    return f"{lang}/{course}/-/{name}/"


def lesson_path(lang: str, course: str, lesson: str) -> str:
    if lesson == GLOSSARY:
        return extra_path(lang, course, "glossary")
    return f"{lang}/{course}/{lesson}/"


def is_safe_name(name: str) -> bool:
    """Whether an id that an author typed can be part of a path in the output, on any system."""
    return (
        name.isprintable()
        and not any(character in name for character in '\\:*?"<>|')
        and all(
            part
            and not part.startswith(".")
            and part not in ("-", "index.html")
            and len(part.encode()) < 256
            for part in name.split("/")
        )
        and len(name) < 500
    )


@lru_cache(maxsize=16384)
def to_url(path: str) -> str:
    return quote(path)
