"""The site that `init` writes."""

import os
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from coursegen.load.typed_language import typed_language
from coursegen.model.diagnostic import UsageError
from coursegen.model.site import Language
from coursegen.scaffold import names, schemas
from coursegen.scaffold.draft import as_draft
from coursegen.scaffold.files import create_files
from coursegen.scaffold.requirement import requirement_files
from coursegen.scaffold.site_files import STARTER, holds_site, lock_file, site_files, starter_text
from coursegen.scaffold.spelling import lesson_file
from coursegen.translation.accepting import record_drafts
from coursegen.translation.yaml_edit import dump_yaml

_COURSE = "courses/first-course"
_WORKFLOWS = {"github": ".github/workflows/pages.yml", "gitlab": ".gitlab-ci.yml"}
_ORIGIN = "The starter lessons are model-written and model-translated. Replace them with your own."


class Started(NamedTuple):
    """The paths that `init` created, and what to tell the author."""

    created: list[str]
    notes: list[str]


def start_site(
    folder: str, tags: list[str], title: str | None, ci: str, install_from: str | None
) -> Started:
    """Writes a small site in each of the languages `tags`. It overwrites nothing."""
    root = Path(folder)
    by_code = {language.code: language for language in map(typed_language, tags)}
    if title is not None:
        title = names.plain_title(title)
    content = _Content(list(by_code.values()))
    files: dict[str, str | bytes] = {**content.course_file(), **content.lesson_files()}
    # So that the first edit to a source lesson marks its translations as outdated.
    files |= lock_file(files, [], lambda work: record_drafts([work], content.drafts()))
    if holds_site(root, files):
        raise UsageError(
            f"{root} already holds a site. Add lessons with 'coursegen new', "
            "or a workflow that publishes it with 'coursegen init --ci github'."
        )
    if ci in _WORKFLOWS:
        files |= _workflow_files(ci, install_from)
    notes = content.notes()
    files |= site_files(root, content.settings(title), notes)
    if "README.md" in files:
        files["README.md"] = f"{starter_text('README.md')}\n{_ORIGIN}\n"
    create_files(root, files)
    return Started(sorted(files), notes)


def add_workflow(folder: str, ci: str, install_from: str | None) -> Started:
    """For a site that has none, as after an import. It overwrites nothing."""
    root = Path(folder)
    files = _workflow_files(ci, install_from)
    notes = []
    if os.path.lexists(root / "requirements.txt"):
        line = str(files.pop("requirements.txt")).splitlines()[-1]
        notes.append(f"Kept your requirements.txt. If it does not name coursegen, add: {line}")
    for name in [*files]:
        if name.endswith(".whl") and os.path.lexists(root / name):
            del files[name]
    create_files(root, files)
    return Started(sorted(files), notes)


def _workflow_files(ci: str, install_from: str | None) -> dict[str, str | bytes]:
    try:
        installed = distribution("coursegen")
    except PackageNotFoundError:
        raise UsageError(
            "coursegen is not installed, so CI could not install it. Pass --ci none."
        ) from None
    return {_WORKFLOWS[ci]: starter_text(f"{ci}.yml"), **requirement_files(installed, install_from)}


def _words(language: Language) -> dict[str, Any]:
    """The starter's texts in a language and its script. Empty if there are none."""
    base = language.code.partition("-")[0]
    name = f"words/{base}.yaml"
    if typed_language(base).script != language.script or not (STARTER / name).exists():
        return {}
    return dict(yaml.safe_load(starter_text(name)))


class _Content:
    """The starter course. Its source is the first language that there are starter texts in."""

    def __init__(self, languages: list[Language]) -> None:
        self._languages = languages
        found = {language: _words(language) for language in languages}
        self._lacking = [language for language, words in found.items() if not words]
        self._words = {language: words for language, words in found.items() if words}
        if self._words:
            self._source = next(iter(self._words))
            self._originals = self._words[self._source]["lessons"]
        else:
            english = typed_language("en")
            self._words = {english: _words(english)}
            self._source = languages[0]
            self._originals = _as_placeholders(self._words[english]["lessons"], self._source)

    def settings(self, title: str | None) -> dict[str, Any]:
        return {
            "title": title or self._by_tag("site"),
            "languages": [language.tag for language in self._languages],
        }

    def course_file(self) -> dict[str, str]:
        course = {
            "title": self._by_tag("course"),
            "description": self._by_tag("description"),
            "source": self._source.tag,
        }
        return {f"{_COURSE}/course.yaml": schemas.schema_comment("course", 2) + dump_yaml(course)}

    def lesson_files(self) -> dict[str, str]:
        files: dict[str, str] = {}
        for lesson, shared in yaml.safe_load(starter_text("shared.yaml")).items():
            for language in self._languages:
                if language == self._source:
                    record = _merged(self._originals[lesson], shared)
                elif language in self._lacking:
                    record = as_draft(self._originals[lesson])
                else:
                    record = self._words[language]["lessons"][lesson]
                files |= lesson_file(f"{_COURSE}/{language.tag}/{lesson}", record)
        return files

    def drafts(self) -> list[str]:
        """The paths of the lessons that are only copies of the source's."""
        copied = [language for language in self._lacking if language != self._source]
        folders = tuple(f"{_COURSE}/{language.tag}/" for language in copied)
        return [path for path in self.lesson_files() if path.startswith(folders)]

    def notes(self) -> list[str]:
        """What each language without starter texts got instead."""
        notes = []
        for language in self._lacking:
            if language == self._source:
                instead = "its lessons are English placeholders, marked as such."
            else:
                instead = (
                    f"its lessons are drafts, and its readers get the {self._source.tag} ones "
                    "until you translate them."
                )
            notes.append(f"There are no starter lessons in {language.tag}, so {instead}")
        return notes

    def _by_tag(self, key: str) -> dict[str, str]:
        return {language.tag: words[key] for language, words in self._words.items()}


def _as_placeholders(lessons: dict[str, Any], language: Language) -> dict[str, Any]:
    advice = f"This lesson is in English. Rewrite it in your language ({language.tag})."
    notice = f":::note English placeholder\n{advice}\n:::"
    opening = '<div lang="en" dir="ltr" markdown="1">'
    placeholders = {}
    for name, lesson in lessons.items():
        title = f"{lesson['title']} (English placeholder)"
        body = f"{opening}\n\n{notice}\n\n{lesson['markdown']}\n</div>\n"
        placeholders[name] = lesson | {"title": title, "markdown": body}
    return placeholders


def _merged(words: Any, shared: Any) -> Any:
    """A lesson's words, with the answers that all languages share put in their places."""
    if isinstance(words, list):
        return [_merged(*pair) for pair in zip(words, shared, strict=True)]
    if isinstance(words, dict):
        return words | {key: _merged(words.get(key), value) for key, value in shared.items()}
    return shared
