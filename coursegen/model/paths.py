"""Where each page lives. A path is relative to the site's root, and a page's ends with a slash."""

import re
from functools import lru_cache
from unicodedata import normalize
from urllib.parse import quote, unquote, urlsplit

from coursegen.model.site import GLOSSARY, HOME_PAGE, PAGES, PAGES_FOLDER

ASSETS = "-/assets/"
# HEIC cannot be read. It is listed so that a phone's photo is refused, and not published as it is.
PICTURE_SUFFIXES = tuple(
    ".jpg .jpeg .jpe .jfif .png .apng .gif .webp .avif .bmp .heic .heif".split()  # noqa: SIM905
)
OWN_PREFIX = ".coursegen-"
MANIFEST = f"{OWN_PREFIX}manifest.json"  # marks a folder that a build wrote
RESERVED_COURSE_NAMES = frozenset({"-", "search", "index.html", "404.html"})
_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *(\..*)?", re.IGNORECASE)


def base_path(base_url: str) -> str:
    """Where on its host the site is, not percent-encoded."""
    return unquote(urlsplit(base_url).path) or "/"


def course_path(lang: str, course: str) -> str:
    if course == PAGES:
        return f"{lang}/"
    return f"{lang}/{course}/"


def extra_path(lang: str, course: str, name: str) -> str:
    """A course's generated page, such as `glossary` or `checkpoint/basics`."""
    return f"{lang}/{course}/-/{name}/"


def lesson_path(lang: str, course: str, lesson: str) -> str:
    if lesson == GLOSSARY:
        return extra_path(lang, course, "glossary")
    if (course, lesson) == (PAGES, HOME_PAGE):
        return f"{lang}/"
    return f"{course_path(lang, course)}{lesson}/"


def path_in_course(path_in_site: str) -> str:
    """Of a source file, composed (NFC)."""
    top, _, rest = normalize("NFC", path_in_site).partition("/")
    if top == PAGES_FOLDER:
        return rest
    return rest.partition("/")[2]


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
    return not (is_reserved or is_device_name(name)) and len(name.encode()) < 256


def is_device_name(name: str) -> bool:
    """Whether Windows takes a file or folder of this name for a device, such as `aux` or `con`."""
    return _DEVICE.fullmatch(name) is not None


@lru_cache(maxsize=16384)
def to_url(path: str) -> str:
    """A path, percent-encoded."""
    return quote(path)
