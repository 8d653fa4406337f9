"""The parts of a source, each with a hash of the author's words, and what has changed since a lock recorded them.

The keys and hashes are a stored format: any change to them needs a new lock version.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote

from msgspec import Struct

from coursegen.load.assets import CourseAssets
from coursegen.load.sections import BodySection, split_body, words_of
from coursegen.model.document import Unreadable
from coursegen.model.records import AssessmentsRecord, LessonRecord, QuestionRecord, TermRecord

SECTION = "section:"
LESSON_QUIZ = "question"

_IMAGE = re.compile(
    r"""(?:\]\( ?<?|\ssrc=["']?|\]: <?)([^\s"'<>()?#:]+\.(?:svg|png|jpe?g|gif|webp|avif))\b""", re.I
)
_CODE_FIELDS = frozenset({"starter", "solution", "test", "code", "template"})
_HASH_LENGTH = 10
_ANSWER_HASH_LENGTH = 6


class Part(NamedTuple):
    key: str
    digest: str
    section: BodySection | None = None
    figures: tuple[str, ...] = ()  # as typed


class Change(Struct, frozen=True):
    part: str
    change: Literal["changed", "added", "removed", "moved"]
    heading: str = ""


def part_of(key: str, value: object, *, salt: str | None = None) -> Part:
    return Part(key, _hash([key if salt is None else salt, *_leaves(value, "", False)]))


def question_key(quiz: str, typed_id: str | None, index: int) -> str:
    return f"{quiz}:{typed_id or index + 1}"


def lesson_parts(record: LessonRecord, files: CourseAssets, folders: Sequence[str]) -> list[Part]:
    summary = record.description if record.summary is None else record.summary
    before = {"title": record.title, "summary": summary}
    after = {"takeaways": record.takeaways, "exercise": record.exercise, "further": record.further}
    sections = split_body(record.html or record.markdown or "", is_html=record.html is not None)
    return [
        *(part_of(key, value) for key, value in before.items() if value),
        *_section_parts(sections, files, folders),
        *question_parts(LESSON_QUIZ, record.quiz),
        *(part_of(key, value) for key, value in after.items() if value),
    ]


def glossary_parts(terms: list[TermRecord]) -> list[Part]:
    return [part_of(f"term:{term.id}", [term.term, term.definition]) for term in terms]


def assessment_parts(record: AssessmentsRecord) -> list[Part]:
    return [
        part
        for name, quiz in record.by_section.items()
        for part in question_parts(assessment_key(name), quiz)
    ]


def assessment_key(section: str) -> str:
    """The final assessment has no section."""
    return f"checkpoint:{section}" if section else "final"


def changes_since(recorded: dict[str, str], parts: list[Part]) -> list[Change]:
    """A part whose words are intact counts as the same one, even if its position has given it another key."""
    before, now = set(recorded.values()), {part.digest for part in parts}
    keys, earlier = {part.key for part in parts}, list(recorded)
    gone = dict.fromkeys(key for key, digest in recorded.items() if digest not in now)
    kept = iter(digest for digest in recorded.values() if digest in now)
    changes, position = [], -1
    places = {digest: index for index, digest in enumerate(recorded.values())}
    for part in parts:
        heading = part.section.heading if part.section else ""
        if part.digest in before:
            position = places[part.digest]
            if next(kept, part.digest) != part.digest:
                changes.append(Change(part.key, "moved", heading))
            continue
        # A section that stands where another has vanished is that one, under a new heading.
        successor = earlier[position + 1] if position + 1 < len(earlier) else ""
        is_renamed = part.section and successor.startswith(SECTION) and successor not in keys
        former = successor if is_renamed and part.key not in gone else part.key
        changes.append(Change(part.key, "changed" if former in gone else "added", heading))
        if former in gone:
            position = earlier.index(former)
            del gone[former]
    return changes + [Change(key, "removed") for key in gone]


def question_parts(quiz: str, questions: list[QuestionRecord] | None) -> Iterator[Part]:
    """A question's digest is that of its words, a dot, and that of its answer."""
    for index, question in enumerate(questions or []):
        key = question_key(quiz, question.id, index)
        words = part_of(key, [question.id, question.q, question.options, question.why], salt=quiz)
        answer = part_of(key, [question.answer, question.accept], salt="")
        yield Part(key, f"{words.digest}.{answer.digest[:_ANSWER_HASH_LENGTH]}")


def has_new_words_and_answer(recorded: dict[str, str], question: Part) -> bool:
    """If only the answer is new, it is a correction, and holds for the earlier words too."""
    words, _, answer = recorded.get(question.key, question.digest).partition(".")
    new_words, _, new_answer = question.digest.partition(".")
    return words != new_words and answer != new_answer


def _section_parts(
    sections: list[BodySection], files: CourseAssets, folders: Sequence[str]
) -> Iterator[Part]:
    seen: dict[str, int] = {}
    for section in sections:
        if not section.prose and not section.code:
            continue
        key = SECTION + (section.typed_id or section.heading[:60])
        seen[key] = seen.get(key, 0) + 1
        may_show = "![" in section.prose or "src=" in section.prose or "]: " in section.prose
        figures = tuple(unquote(name) for name in _IMAGE.findall(section.prose)) if may_show else ()
        drawn = [
            _figure_digest(files, path) for name in figures if (path := files.find(name, folders))
        ]
        digest = _hash([section.prose, *section.code, *drawn])
        yield Part(key if seen[key] == 1 else f"{key} ({seen[key]})", digest, section, figures)


def _figure_digest(files: CourseAssets, path: str) -> str:
    if path.lower().endswith(".svg"):
        try:
            return " ".join(files.text(path).split())
        except Unreadable:
            pass
    return files.digest(path)[:_HASH_LENGTH]


def _leaves(value: Any, at: str, is_code: bool) -> Iterator[str]:
    """Only what the author stated, in an order that owes nothing to how the records are declared."""
    if isinstance(value, Struct):
        value = {name: getattr(value, field) for field, name in _names(value)}
    if isinstance(value, dict):
        for name in sorted(value):
            # An option is the same whether it is a string or `{text: …}`.
            yield from _leaves(
                value[name],
                at if name == "text" else f"{at}.{name}",
                is_code or name in _CODE_FIELDS,
            )
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from _leaves(item, f"{at}.{index}", is_code)
    elif value is not None:
        yield f"{at}={str(value).rstrip() if is_code else words_of(str(value))}"


def _names(record: Any) -> Iterable[tuple[str, str]]:
    return zip(record.__struct_fields__, record.__struct_encode_fields__, strict=True)


def _hash(texts: list[str]) -> str:
    return sha256("\n".join(texts).encode()).hexdigest()[:_HASH_LENGTH]
