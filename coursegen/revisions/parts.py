"""The parts of a source, each with a hash of what its author wrote.

The keys and hashes are a stored format: any change to them needs a new lock version.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any, NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from msgspec import Struct

from coursegen.assets.lookup import CourseAssets
from coursegen.model.document import Unreadable
from coursegen.model.fields import Role, fields_of
from coursegen.revisions.sections import BodySection, split_body, words_of

SECTION = "section:"
EXERCISE = "exercise"

_IMAGE = re.compile(
    r"""(?:\]\( ?<?|\ssrc=["']?|\]: <?)([^\s"'<>()?#:]+\.(?:svg|png|jpe?g|gif|webp|avif))\b""", re.I
)
_HASH_LENGTH = 10
_ANSWER_HASH_LENGTH = 6
# The format names these fields of a question by a number, and any other by its key.
_NUMBERED = {"id": "0", "q": "1", "options": "2", "why": "3", "answer": "0", "accept": "1"}
# In the format, the label of a check with one of these ids counts as code.
_CODE_NAMES = frozenset({"starter", "solution", "test", "code", "template"})


class Part(NamedTuple):
    """What the lock tracks as one: a title, a section of a body, a question and so on."""

    key: str
    digest: str
    section: BodySection | None = None
    figures: tuple[str, ...] = ()  # as typed
    has_key: bool = False  # it is a question, or an exercise with an answer


class _Leaf(NamedTuple):
    """One stated value, spelt for hashing."""

    text: str
    role: Role


def part_of(key: str, value: object, *, salt: str | None = None) -> Part:
    """A part that is hashed whole. Its key goes into the hash, unless `salt` takes its place."""
    if salt is None:
        salt = key
    return Part(key, _hash([salt, *(leaf.text for leaf in _leaves(value, "", "words"))]))


def question_key(quiz: str, typed_id: str | None, index: int) -> str:
    """A question is known by its id, or else by its position."""
    return f"{quiz}:{typed_id or index + 1}"


def exercise_key(typed_id: str | None) -> str:
    """A lone exercise needs no id."""
    if typed_id:
        return f"{EXERCISE}:{normalize('NFC', typed_id)}"
    return EXERCISE


def question_parts(quiz: str, questions: Sequence[Any]) -> list[Part]:
    """A question's digest is that of its words, a dot, and that of its answer.

    Its settings are in neither, since no translation depends on them.
    """
    parts = []
    for index, question in enumerate(questions):
        leaves = list(_question_leaves(question))
        words = _hash([quiz, *(leaf.text for leaf in leaves if leaf.role != "answer")])
        key = question_key(quiz, question.id, index)
        parts.append(Part(key, f"{words}.{_answer_digest(leaves)}", has_key=True))
    return parts


def answer_digest(question: Struct) -> str:
    """The hash of its answer alone."""
    return _answer_digest(_question_leaves(question))


def _answer_digest(leaves: Iterable[_Leaf]) -> str:
    answers = [leaf.text for leaf in leaves if leaf.role == "answer"]
    return _hash(["", *answers])[:_ANSWER_HASH_LENGTH]


def _question_leaves(question: Struct) -> Iterator[_Leaf]:
    fields = fields_of(type(question))
    for key in sorted(fields, key=lambda key: _NUMBERED.get(key, key)):
        field = fields[key]
        if field.declared.role != "setting" or field.declared.names_item:
            at = f".{_NUMBERED.get(key, key)}"
            yield from _leaves(getattr(question, field.name), at, field.declared.role)


def section_parts(
    body: str, is_html: bool, files: CourseAssets, folders: Sequence[str]
) -> list[Part]:
    """A section's hash covers the figures that it shows."""
    parts = []
    seen: Counter[str] = Counter()
    for section in split_body(body, is_html=is_html):
        if not section.prose and not section.code:
            continue
        key = SECTION + (section.typed_id or section.heading[:60])
        seen[key] += 1
        if seen[key] > 1:
            key = f"{key} ({seen[key]})"
        figures = _figure_names(section.prose)
        paths = [files.find(name, folders) for name in figures]
        drawn = [_figure_digest(files, path) for path in paths if path]
        parts.append(Part(key, _hash([section.prose, *section.code, *drawn]), section, figures))
    return parts


def _figure_names(prose: str) -> tuple[str, ...]:
    if "![" not in prose and "src=" not in prose and "]: " not in prose:
        return ()
    return tuple(unquote(name) for name in _IMAGE.findall(prose))


def _figure_digest(files: CourseAssets, path: str) -> str:
    if path.lower().endswith(".svg"):
        with suppress(Unreadable):
            return " ".join(files.text(path).split())
    return files.digest(path)[:_HASH_LENGTH]


def _leaves(value: Any, at: str, role: Role) -> Iterator[_Leaf]:
    """Only what the author stated, in an order that owes nothing to how records are declared."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            yield from _leaves(item, f"{at}.{index}", role)
    elif isinstance(value, Struct | dict):
        for key, item, inner_role in sorted(_entries(value, role)):
            # An option is the same whether it is a string or `{text: …}`.
            yield from _leaves(item, at if key == "text" else f"{at}.{key}", inner_role)
    elif value is not None and role == "code":
        yield _Leaf(f"{at}={str(value).rstrip()}", role)
    elif value is not None:
        yield _Leaf(f"{at}={words_of(str(value))}", role)


def _entries(value: Struct | dict[str, Any], role: Role) -> Iterator[tuple[str, Any, Role]]:
    """Each key, its value and its role. All that lies within code is code."""
    if isinstance(value, dict):
        for key, item in value.items():
            yield key, item, "code" if key in _CODE_NAMES else role
        return
    for key, field in fields_of(type(value)).items():
        yield key, getattr(value, field.name), role if role == "code" else field.declared.role


def _hash(texts: list[str]) -> str:
    return sha256("\n".join(texts).encode()).hexdigest()[:_HASH_LENGTH]
