"""Writes a course as other tools keep it, for `coursegen import` to read."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from benchmarks.corpus import Corpus, Fields, dump, lesson, write

_CALLOUT = re.compile(r"^:::(\w+)\n(.*)\n:::$", re.MULTILINE)
_PYTHON = re.compile(r"```python\n(.*?)```", re.DOTALL)


class _Lesson(NamedTuple):
    name: str
    fields: Fields
    markdown: str  # with its title


def _lessons(corpus: Corpus) -> list[_Lesson]:
    lessons = []
    for number in range(corpus.lessons):
        name = f"lesson-{number:02}"
        fields, body = lesson(corpus, "en", f"{corpus.seed}-{name}")
        lessons.append(_Lesson(name, fields, f"# {fields['title']}\n\n{body}"))
    return lessons


def _mkdocs(corpus: Corpus, folder: Path) -> None:
    lessons = _lessons(corpus)
    nav = [f"{each.name}.md" for each in lessons]
    write(folder / "mkdocs.yml", dump({"site_name": "Course", "nav": nav}))
    for each in lessons:
        write(folder / f"docs/{each.name}.md", _CALLOUT.sub(r"!!! \1\n    \2", each.markdown))


def _mdbook(corpus: Corpus, folder: Path) -> None:
    lessons = _lessons(corpus)
    write(folder / "book.toml", '[book]\ntitle = "Course"\n')
    summary = [f"- [{each.fields['title']}]({each.name}.md)\n" for each in lessons]
    write(folder / "src/SUMMARY.md", "".join(summary))
    for each in lessons:
        listing = _PYTHON.findall(each.markdown)[0]
        write(folder / f"src/{each.name}.py", listing)
        text = each.markdown.replace(listing, f"{{{{#include {each.name}.py}}}}\n")
        write(folder / f"src/{each.name}.md", _CALLOUT.sub(r"> [!NOTE]\n> \2", text))


def _mdx(corpus: Corpus, folder: Path) -> None:
    """As Hugging Face's courses have it."""
    lessons = _lessons(corpus)
    sections = [{"local": each.name, "title": each.fields["title"]} for each in lessons]
    write(folder / "chapters/en/_toctree.yml", dump([{"title": "Course", "sections": sections}]))
    for each in lessons:
        blocks = [_CALLOUT.sub(r"<Tip>\n\n\2\n\n</Tip>", each.markdown)]
        for question in each.fields["quiz"]:
            choices = [{"text": one["text"], "explain": one["why"]} for one in question["options"]]
            choices[question["answer"]]["correct"] = True
            blocks += [f"### {question['q']}", f"<Question choices={{{json.dumps(choices)}}} />"]
        write(folder / f"chapters/en/{each.name}.mdx", "\n\n".join(blocks))


def _notebooks(corpus: Corpus, folder: Path) -> None:
    for each in _lessons(corpus):
        cells: list[Fields] = []
        # The pieces are prose and code in turn.
        for index, piece in enumerate(_PYTHON.split(_CALLOUT.sub(r"> \2", each.markdown))):
            cell: Fields = {"cell_type": "markdown", "metadata": {}, "source": piece}
            if index % 2:
                output = {"output_type": "stream", "name": "stdout", "text": "best: 0.42\n"}
                cell |= {"cell_type": "code", "execution_count": index, "outputs": [output]}
            cells.append(cell)
        metadata = {"kernelspec": {"name": "python3", "language": "python"}}
        notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": metadata, "cells": cells}
        write(folder / f"{each.name}.ipynb", json.dumps(notebook))


WRITERS = {"MkDocs": _mkdocs, "mdBook": _mdbook, "MDX": _mdx, "notebooks": _notebooks}
