"""Where each page lives. A path is relative to the site's root, and a page's ends with a slash."""

from functools import lru_cache
from urllib.parse import quote, unquote, urlsplit

from coursegen.model.site import GLOSSARY

ASSETS = "-/assets/"
# HEIC cannot be read. It is listed so that a phone's photo is refused, and not published as it is.
PICTURE_SUFFIXES = tuple(
    ".jpg .jpeg .jpe .jfif .png .apng .gif .webp .avif .bmp .heic .heif".split()  # noqa: SIM905
)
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


def old_path(pattern: str, lesson: str) -> str:
    """`pattern` is one of a course's `oldAddresses`."""
    return pattern.replace("{lesson}", lesson)


def is_safe_name(name: str) -> bool:
    """Whether an id that an author typed can be part of a path in the output, on any system."""
    if len(name) >= 500 or not name.isprintable():
        return False
    if any(character in name for character in '\\:*?"<>|'):
        return False
    return all(map(_is_safe_step, name.split("/")))


def _is_safe_step(name: str) -> bool:
    is_reserved = name in ("", "-", "index.html") or name.startswith(".")
    return not is_reserved and len(name.encode()) < 256


@lru_cache(maxsize=16384)
def to_url(path: str) -> str:
    """A path, percent-encoded."""
    return quote(path)
