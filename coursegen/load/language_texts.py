"""One language's texts of course.yaml or coursegen.yaml, in a file beside it: course.de.yaml.

Git cannot merge two branches that each add a language at one place in a shared file.
"""

import posixpath
import re
from collections.abc import Container, Iterable
from typing import Any, TypeVar

import msgspec

from coursegen.load.course_texts import Texts, course_texts, with_course_texts
from coursegen.load.languages import language_code
from coursegen.load.records import load_record
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic, suggest
from coursegen.model.records import CourseRecord, SiteRecord

R = TypeVar("R", bound=CourseRecord | SiteRecord)

_BY_POSITION = re.compile(r"([\w-]+):[\d.]+")


def texts_path(settings_path: str, tag: str) -> str:
    return f"{posixpath.splitext(settings_path)[0]}.{tag}.yaml"


def texts_paths(
    settings_path: str, paths: Iterable[str], languages: Container[str]
) -> dict[str, str]:
    """Those among `paths`, by language. coursegen.old.yaml is none."""
    start = f"{posixpath.splitext(settings_path)[0]}."
    found = {}
    for path in paths:
        tag = path.removeprefix(start).removesuffix(".yaml")
        if path == texts_path(settings_path, tag) and language_code(tag) in languages:
            found[language_code(tag)] = path
    return found


def file_keys(settings: dict[str, Any], source: str) -> dict[str, str]:
    """For each text's name, its key in such a file.

    A position would come to mean another text, so the source's words take its place.
    """
    keys = {}
    for name, text in course_texts(settings, source, source).items():
        positional = _BY_POSITION.fullmatch(name)
        keys[name] = name
        if positional and not name.startswith("lesson-title:"):
            keys[name] = f"{positional[1]}:{text}"
    return keys


def with_language_texts(
    root: str, settings: R, paths: dict[str, str], source: str, diagnostics: list[Diagnostic]
) -> R:
    """The settings, as if they held the texts of those files themselves."""
    if not paths:
        return settings
    data = msgspec.to_builtins(settings)
    keys = file_keys(data, source)
    for lang, path in paths.items():
        document, stated, _ = load_record(root, path, Texts)
        stated = stated or {}
        # A key with a colon names something that the source may since have dropped.
        for key in stated.keys() - keys.values():
            if ":" not in key:
                hint = suggest(key, keys.values(), "Use the keys that the source has texts for.")
                document.warn(Code.UNKNOWN_KEY, f"Unknown key '{key}'.", (key,), hint)
        texts = {name: stated[key] for name, key in keys.items() if key in stated}
        translated = with_course_texts(data, texts, lang, source)
        try:
            settings = msgspec.convert(translated, type(settings))
            data = translated
        except msgspec.ValidationError:
            message = "The file has a list where the source has one text."
            document.error(Code.WRONG_TYPE, message, (), "Write each as its source does.")
        diagnostics += document.diagnostics
    return settings
