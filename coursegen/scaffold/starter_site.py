"""The site that `init` writes."""

import os
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from coursegen.load.settings import SITE_SETTINGS
from coursegen.model.diagnostic import UsageError
from coursegen.model.site import Language
from coursegen.scaffold import names, schemas
from coursegen.scaffold.files import create_files
from coursegen.scaffold.requirement import requirement_files
from coursegen.scaffold.spelling import lesson_file
from coursegen.translation.accepting import accept
from coursegen.translation.originals import open_courses
from coursegen.translation.yaml_edit import dump_yaml

_STARTER = Path(__file__).parent / "starter"
_COURSE = "courses/first-course"
_WORKFLOWS = {"github": ".github/workflows/pages.yml", "gitlab": ".gitlab-ci.yml"}
# A repository may have these already, and the site works without ours.
_CONVENIENCES = {
    "README.md": "README.md",
    ".gitignore": "gitignore",
    ".gitattributes": "gitattributes",
    ".vscode/settings.json": "vscode-settings.json",
    ".vscode/extensions.json": "vscode-extensions.json",
}
_WORTH_ADDING = {
    ".gitignore": " Add /output/ and /vendor/ to it.",
    ".gitattributes": " Add 'translations.lock merge=union' to it.",
}


class Started(NamedTuple):
    created: list[str]
    notes: list[str]


def start_site(
    folder: str, tags: list[str], title: str | None, ci: str, install_from: str | None
) -> Started:
    root = Path(folder)
    languages = list({language.code: language for language in map(names.language, tags)}.values())
    if any(os.path.lexists(root / name) for name in SITE_SETTINGS) or any(root.glob("courses/*/")):
        raise UsageError(f"{root} already holds a site. Add to it with 'coursegen new'.")
    content, notes = _content(languages, None if title is None else names.plain_title(title))
    files: dict[str, str | bytes] = dict(content)
    files |= {f"{schemas.FOLDER}/{name}": text for name, text in schemas.schema_files().items()}
    if ci in _WORKFLOWS:
        files[_WORKFLOWS[ci]] = _read(f"{ci}.yml")
        try:
            files |= requirement_files(distribution("coursegen"), install_from)
        except PackageNotFoundError:
            raise UsageError(
                "coursegen is not installed, so CI could not install it. Pass --ci none."
            ) from None
    for name, source in _CONVENIENCES.items():
        if os.path.lexists(root / name):
            notes.append(f"Kept your {name}." + _WORTH_ADDING.get(name, ""))
        else:
            files[name] = _read(source)
    create_files(root, files)
    # So that the first edit to a source lesson marks its translations as outdated.
    if accept(open_courses(root, []), [language.code for language in languages], [], []):
        return Started(sorted([*files, f"{_COURSE}/translations.lock"]), notes)
    return Started(sorted(files), notes)


def _read(name: str) -> str:
    return (_STARTER / name).read_text("utf-8")


def _words(language: Language) -> dict[str, Any] | None:
    base = language.code.partition("-")[0]
    if (
        names.language(base).script != language.script
        or not (_STARTER / "words" / f"{base}.yaml").exists()
    ):
        return None
    return dict(yaml.safe_load(_read(f"words/{base}.yaml")))


def _content(languages: list[Language], title: str | None) -> tuple[dict[str, str], list[str]]:
    english = names.language("en")
    words = {language: found for language in languages if (found := _words(language))}
    source, lacking = (
        next(iter(words), languages[0]),
        [language for language in languages if language not in words],
    )
    is_placeholder = not words
    words = words or {english: _words(english) or {}}
    originals = (
        _as_placeholders(words[english]["lessons"], source)
        if is_placeholder
        else words[source]["lessons"]
    )

    def texts(key: str) -> dict[str, str]:
        return {language.tag: found[key] for language, found in words.items()}

    site = {"title": title or texts("site"), "languages": [language.tag for language in languages]}
    course = {"title": texts("course"), "description": texts("description"), "source": source.tag}
    files = {
        SITE_SETTINGS[0]: schemas.schema_comment("site", 0) + dump_yaml(site),
        f"{_COURSE}/course.yaml": schemas.schema_comment("course", 2) + dump_yaml(course),
    }
    for lesson, shared in yaml.safe_load(_read("shared.yaml")).items():
        for language in languages:
            if language == source:
                record = _merged(originals[lesson], shared)
            else:
                record = (
                    {"draft": True} | originals[lesson]
                    if language in lacking
                    else words[language]["lessons"][lesson]
                )
            files.update([lesson_file(f"{_COURSE}/{language.tag}/{lesson}", record)])
    notes = [
        f"There are no starter lessons in {language.tag}, so "
        + (
            "its lessons are English placeholders, marked as such."
            if language == source
            else f"its lessons are drafts, and its readers get the {source.tag} ones "
            "until you translate them."
        )
        for language in lacking
    ]
    return files, notes


def _as_placeholders(lessons: dict[str, Any], language: Language) -> dict[str, Any]:
    advice = f"This lesson is in English. Rewrite it in your language ({language.tag})."
    notice = f":::note English placeholder\n{advice}\n:::"
    return {
        name: lesson
        | {
            "title": f"{lesson['title']} (English placeholder)",
            "markdown": f'<div lang="en" dir="ltr" markdown="1">\n\n{notice}\n\n{lesson["markdown"]}\n</div>\n',
        }
        for name, lesson in lessons.items()
    }


def _merged(words: Any, shared: Any) -> Any:
    if isinstance(words, list):
        return [_merged(*pair) for pair in zip(words, shared, strict=True)]
    if isinstance(words, dict):
        return words | {key: _merged(words.get(key), value) for key, value in shared.items()}
    return shared
