"""Writes what a site publishes as a Hugo site, and as an mdBook."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.corpus import dump, with_front_matter, write
from benchmarks.published import Page, Published

# Text that either tool would take for its own command.
_COMMAND = re.compile(r"\{\{(?=[<%]|\s*#)")
_NOT_SHOWN = ("id", "kind", "answer", "correct", "checks", "accept", "starter")


def hugo_file(site: Path, page: Page) -> Path:
    """An `index.md` would hide the lessons beside it, so it gets another name."""
    name = re.sub(r"(^|/)index$", r"\1index-lesson", page.id)
    return site / "content" / page.lang / page.course / f"{name}.md"


def write_hugo(published: Published, site: Path) -> None:
    shutil.copytree(Path(__file__).with_name("hugo"), site)
    languages = {
        lang: {"weight": weight, "contentDir": f"content/{lang}", "params": {"dir": direction}}
        for weight, (lang, direction) in enumerate(published.directions.items(), 1)
    }
    with (site / "hugo.yaml").open("a", encoding="utf-8") as settings:
        settings.write(dump({"defaultContentLanguage": next(iter(languages))}))
        settings.write(dump({"languages": languages}))
    for (lang, course), pages in published.courses.items():
        index = site / "content" / lang / course / "_index.md"
        write(index, with_front_matter({"title": course}, ""))
        for weight, page in enumerate(pages, 1):
            place = {"title": page.title, "weight": weight, "url": f"/{page.address}/"}
            text = with_front_matter(place | _for_hugo_theme(page.fields), _inert(page.body))
            write(hugo_file(site, page), text)
    _copy_assets(published, site / "static")


def _for_hugo_theme(fields: dict[str, Any]) -> dict[str, Any]:
    """One spelling, where a lesson may use several."""
    quiz = [
        question | {"options": list(map(_as_option, question.get("options", [])))}
        for question in fields.get("quiz", [])
    ]
    exercises = fields.get("exercise", [])
    if isinstance(exercises, dict):
        exercises = [exercises]
    exercises = [each | {"solution": str(each.get("solution", ""))} for each in exercises]
    return fields | {"quiz": quiz, "exercise": exercises}


def _as_option(option: Any) -> Any:
    if isinstance(option, dict):
        return option
    return {"text": option}


def write_mdbook(published: Published, site: Path) -> None:
    """mdBook knows nothing of languages, so each course in each language is a part of one book."""
    summary = ["# Summary"]
    for (lang, course), pages in published.courses.items():
        summary.append(f"\n# {course} ({lang})\n")
        for page in pages:
            title = re.sub(r"([\[\]\\<`])", r"\\\1", page.title)
            summary.append(f"- [{title}](<{page.address}.md>)")
            text = "\n\n".join([page.body, *_as_markdown(page.fields)])
            if not text.lstrip().startswith("# "):
                text = f"# {title}\n\n{text}"
            write(site / "src" / f"{page.address}.md", _inert(text))
    write(site / "src/SUMMARY.md", "\n".join(summary))
    write(site / "book.toml", '[book]\ntitle = "Catalogue"\n')
    _copy_assets(published, site / "src")


def _as_markdown(value: Any, key: str = "") -> Iterator[str]:
    """mdBook has no front matter, so it gets the questions' and exercises' texts as paragraphs."""
    if key in _NOT_SHOWN:
        return
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _as_markdown(inner, name)
    elif isinstance(value, list):
        for inner in value:
            yield from _as_markdown(inner)
    elif key == "solution":
        yield f"```\n{value}\n```"
    else:
        yield str(value)


def _inert(markdown: str) -> str:
    return _COMMAND.sub("{ {", markdown)


def _copy_assets(published: Published, folder: Path) -> None:
    """Each file once, as coursegen publishes it. Nothing checks that the pages lead to it."""
    for number, asset in enumerate(published.assets):
        copy = folder / "assets" / f"{number}-{asset.name}"
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(asset, copy)
