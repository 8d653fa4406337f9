"""The pages of the docs folder, with the ids and addresses that Docusaurus gives them."""

import posixpath
import re
from typing import Any, NamedTuple

from coursegen.importing.intake import Intake
from coursegen.importing.markdown.front_matter import split_front_matter
from coursegen.importing.names import INDEXES, UniqueNames
from coursegen.importing.source import is_on, joined

_DRAFT = "Drafts, which the old site did not publish either, and were left out"
# A date or a version, such as `2024-01` or `1.2`, is no prefix.
_NUMBERED = re.compile(r"(?!\d+[-_.]\d)(?P<number>\d+)\s*[-_.]+\s*(?P<name>[^-_.\s].*)")


class Doc(NamedTuple):
    """A page of the default locale."""

    file: str  # from the docs folder
    id: str  # as sidebars name it
    name: str  # its address
    front: dict[str, Any]
    is_index: bool  # of its folder


def docs_of(intake: Intake, folder: str) -> list[Doc]:
    docs = []
    names = UniqueNames()
    for path in intake.source.files(folder):
        file = posixpath.relpath(path, folder or ".")
        is_partial = any(step.startswith("_") for step in file.split("/"))
        if is_partial or not file.endswith((".md", ".mdx")):
            continue
        lines = intake.page_lines(path)
        front, _ = split_front_matter(lines)
        if lines and is_on(front.get("draft")):
            intake.report.add(_DRAFT, lines[0], "")
        elif lines:
            doc = _doc(file, front)
            docs.append(doc._replace(name=names.claim(doc.name)))
    return docs


def without_number(name: str) -> str:
    if numbered := _NUMBERED.fullmatch(name):
        return numbered["name"]
    return name


def position(stated: Any, name: str) -> float:
    """Among its neighbours. What has none comes last."""
    if re.fullmatch(r"-?\d+(\.\d+)?", str(stated)):
        return float(stated)
    if numbered := _NUMBERED.fullmatch(name):
        return float(numbered["number"])
    return float("inf")


def _doc(file: str, front: dict[str, Any]) -> Doc:
    *folders, stem = posixpath.splitext(file)[0].split("/")
    is_index = stem.lower() in (*INDEXES, "".join(folders[-1:]).lower())
    if is_on(front.get("parse_number_prefixes"), default=True):
        *folders, stem = map(without_number, [*folders, stem])
    folder = "/".join(folders)
    id_ = joined(folder, str(front.get("id") or stem))
    name = id_
    if slug := str(front.get("slug") or ""):
        name = joined(folder, slug).strip("/") or "index"
    elif is_index:
        name = joined(folder, "index")
    return Doc(file, id_, name, front, is_index)
