"""Turns another tool's names into ones that a site may have, changing as little as it can."""

import posixpath
import re
from unicodedata import normalize

from babel import localedata

from coursegen.load.languages import is_language_tag
from coursegen.markup.workspace import slug
from coursegen.model.paths import is_safe_name

INDEXES = ("index", "readme")

_UNSAFE = re.compile(r"""[\s\\:*?"'<>|#%()\[\]{},\x00-\x1f\x7f]+""")
_LONGEST_STEP = 60


def language_tag(name: str) -> str | None:
    """`zh_hant` gives `zh-Hant`. None unless a folder or suffix of this name is a language's."""
    first, *others = re.split(r"[-_]", name)
    if not is_language_tag(name) or not localedata.exists(first.lower()):
        return None
    if any(len(part) not in (2, 4) and not part.isdigit() for part in others):
        return None
    cased = [part.title() if len(part) == 4 else part.upper() for part in others]
    return "-".join([first.lower(), *cased])


def safe_path(path: str) -> str:
    """It needs no quoting in a link or an option, is not hidden, and stays in its folder."""
    steps = [step for step in normalize("NFC", path).split("/") if step not in ("", ".", "..")]
    return "/".join(map(_safe_step, steps)) or "page"


def _safe_step(step: str) -> str:
    step = _UNSAFE.sub("-", step).replace("-.", ".").strip("._-~$")
    for name in (step, f"page-{step}"):
        if is_safe_name(name):
            return name
    return "page-" + "".join(filter(str.isalnum, step))[:_LONGEST_STEP]


def lesson_id(name: str) -> str:
    """A folder's index takes the folder's name, as its address did."""
    *folders, last = safe_path(name).split("/")
    # In a folder of this name, no file is a lesson.
    folders = [re.sub(r"^assets$", "asset-pages", folder) for folder in folders]
    if last.lower() in INDEXES:
        return "/".join(folders) or "index"
    return "/".join([*folders, last])


def id_from(title: str) -> str:
    """For a course or a section."""
    return safe_path(re.sub(r"-+", "-", slug(" ".join(title.split())))[:_LONGEST_STEP])


def title_from(name: str) -> str:
    """For a page or a folder that has nothing but its name."""
    words = posixpath.basename(name.removesuffix("/index")).replace("-", " ").replace("_", " ")
    return words[:1].upper() + words[1:]


class UniqueNames:
    """Hands out names that differ in more than case."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, wanted: str) -> str:
        stem, suffix = posixpath.splitext(wanted)
        name = wanted
        number = 1
        while name.casefold() in self._taken:
            number += 1
            name = f"{stem}-{number}{suffix}"
        self._taken.add(name.casefold())
        return name
