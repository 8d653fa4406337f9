"""The words in a record's fields: finds them, pairs them with a translation's, and weaves new ones in."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from coursegen.load.revision import LESSON_QUIZ, assessment_key, question_key
from coursegen.model.document import FieldPath
from coursegen.model.site import ASSESSMENTS, COURSE_TEXTS, GLOSSARY
from coursegen.translation.marks import Snapshot, Snapshots, mark

# A field's path has tabs between its keys, and # for an index.
_OPTION = r"(?:\t(?:text|why))?"
_QUESTION = rf"\t#\t(?:q|why|options\t#{_OPTION}|(?P<plain>accept\t#))"
_WORDS = {
    GLOSSARY: r"#\t(?:definition|(?P<plain>term))",
    ASSESSMENTS: rf"(?:final|checkpoints\t[^\t]*){_QUESTION}",
    COURSE_TEXTS: r"(?P<plain>.*)",
}
_LESSON_WORDS = (
    rf"(?P<title>title|further\t#\ttitle|exercise\ttitle)|summary|description|takeaways\t#|quiz{_QUESTION}"
    rf"|exercise\t(?:prompt|explanation|hints\t#|(?:checkLabels|itemText|optionText)\t[^\t]*{_OPTION})"
)
_NAMING_KEYS = ("id", "url")


class Field(NamedTuple):
    key: str  # as in `quiz.sparse.options.2.why`
    former_key: str  # before the source's lists gained or lost items
    at: FieldPath
    part: str
    is_plain: bool
    text: str
    own: str | None


class _Matching(NamedTuple):
    indexes: list[int | None]  # of the translation's item for each of the source's
    removed: set[int]  # the translation's items whose source has gone


class Fields:
    def __init__(self, unit: str, source: Any, own: Any, traces: Snapshots) -> None:
        self._unit, self._source, self._traces = unit, source, traces
        self._is_words = re.compile(_WORDS.get(unit, _LESSON_WORDS), re.DOTALL).fullmatch
        self._matchings: dict[FieldPath, _Matching] = {}
        self._withdrawn: set[FieldPath] = (
            set()
        )  # the translation's keys for what the source no longer says
        self.traces: list[tuple[str, Snapshot]] = []  # of the source's lists and answers
        self.all = list(self._walk(source, own, (), "", ""))
        shrunk = [at for at, matching in self._matchings.items() if matching.removed]
        places = [*(field.at for field in self.all), *self._withdrawn, *shrunk]
        self._holders = {at[:end] for at in places for end in range(len(at) + 1)}

    def woven(self, own: Any, texts: dict[FieldPath, str]) -> Any:
        """The translation's data with `texts` in it, and its lists in the source's order.

        What the source has withdrawn goes, and all else is kept.
        """
        return self._weave(self._source, own, (), texts)

    def _walk(self, source: Any, own: Any, at: FieldPath, key: str, former: str) -> Iterator[Field]:
        if isinstance(own, dict):
            kept = {
                _own_name(name, own, at)
                for name, value in _as_map(source).items()
                if value is not None
            }
            gone = (
                name
                for name in own.keys() - kept
                if self._was_in_source(own[name], _joined(former, name))
            )
            self._withdrawn.update((*at, name) for name in gone)
        if at[-1:] == ("answer",) and isinstance(at[-2], int):
            self.traces.append((key, _answer_trace(source)))
            if own != source and self._traces.get(former) == _answer_trace(own):
                self._withdrawn.add(at)
        elif isinstance(source, str):
            if match := self._is_words(
                "\t".join("#" if isinstance(step, int) else step for step in at)
            ):
                own = own.get("text") if isinstance(own, dict) else own
                is_plain, text = (
                    any(match.groupdict().values()),
                    own if isinstance(own, str) else None,
                )
                yield Field(key, former, at, self._part(at), is_plain, source, text)
        elif isinstance(source, dict):
            for name, value in source.items():
                own_value = _as_map(own).get(_own_name(name, own, at))
                yield from self._walk(
                    value, own_value, (*at, name), _joined(key, name), _joined(former, name)
                )
        elif isinstance(source, list):
            own = own if isinstance(own, list) else []
            marks = [mark(_name(item) or repr(item)) for item in source]
            self._matchings[at] = matching = _match(
                source, own, marks, self._traces.get(f"{former}[]")
            )
            fields: list[Field] = []
            for index, (item, found) in enumerate(zip(source, matching.indexes, strict=True)):
                name = item.get("id") if isinstance(item, dict) else None
                keys = (
                    _joined(key, name or index + 1),
                    _joined(former, name or (0 if found is None else found + 1)),
                )
                fields += self._walk(
                    item, None if found is None else own[found], (*at, index), *keys
                )
            if fields:
                self.traces.append((f"{key}[]", Snapshot("i" * len(marks), marks)))
            yield from fields

    def _was_in_source(self, own: Any, key: str) -> bool:
        if isinstance(own, dict):
            return any(
                self._was_in_source(value, _joined(key, name)) for name, value in own.items()
            )
        return bool(self._traces.get(key) or self._traces.get(f"{key}[]"))

    def _part(self, at: FieldPath) -> str:
        if self._unit == GLOSSARY:
            return f"term:{self._source[at[0]]['id']}"
        if self._unit != COURSE_TEXTS and at[0] in ("quiz", "final", "checkpoints"):
            is_checkpoint = at[0] == "checkpoints"
            quiz, index = (
                (self._source[at[0]][at[1]], at[2])
                if is_checkpoint
                else (self._source[at[0]], at[1])
            )
            name = (
                LESSON_QUIZ
                if at[0] == "quiz"
                else assessment_key(str(at[1]) if is_checkpoint else "")
            )
            return question_key(name, quiz[index].get("id"), int(index))
        return "summary" if at[0] == "description" and self._unit != COURSE_TEXTS else str(at[0])

    def _weave(self, source: Any, own: Any, at: FieldPath, texts: dict[FieldPath, str]) -> Any:
        if at not in self._holders or at in self._withdrawn:
            return own
        if isinstance(own, dict) and self._withdrawn:
            own = {name: value for name, value in own.items() if (*at, name) not in self._withdrawn}
        if isinstance(source, str):
            return (
                own
                if at not in texts
                else own | {"text": texts[at]}
                if isinstance(own, dict)
                else texts[at]
            )
        if isinstance(source, dict):
            before = _as_map(own)
            after = dict(before)
            for name, value in source.items():
                own_name = _own_name(name, own, at)
                if (
                    woven := self._weave(value, before.get(own_name), (*at, name), texts)
                ) is not None:
                    after[own_name] = woven
            if after == before:
                return own
            return (
                self._placeholder(source) | after
                if own is None and at and isinstance(at[-1], int)
                else after
            )
        items, (indexes, removed) = own if isinstance(own, list) else [], self._matchings[at]
        if own == source:
            indexes = list(range(len(items)))
        mine = [None if found is None else items[found] for found in indexes]
        woven = [
            self._weave(item, mine[index], (*at, index), texts) for index, item in enumerate(source)
        ]
        is_shifted = any(
            found not in (None, index) and not _name(items[found or 0])
            for index, found in enumerate(indexes)
        )
        if woven == mine and not removed and not is_shifted:
            return own
        extras = [
            item
            for index, item in enumerate(items)
            if index not in indexes and index not in removed
        ]
        return [
            self._placeholder(item) if new is None else new
            for item, new in zip(source, woven, strict=True)
        ] + extras

    def _placeholder(self, item: Any) -> Any:
        """What stands for an item that is not translated. A glossary's terms inherit nothing."""
        if not isinstance(item, dict) or self._unit == GLOSSARY:
            return item
        return {key: item[key] for key in _NAMING_KEYS if key in item}


def _joined(key: str, step: object) -> str:
    return f"{key}.{step}" if key else str(step)


def _answer_trace(answer: Any) -> Snapshot:
    """Tells a mere copy of the source's earlier answer, which is dropped so that the new one is inherited."""
    return Snapshot("i", [mark(repr(answer))])


def _as_map(own: Any) -> dict[str, Any]:
    """An option may be a bare text."""
    return own if isinstance(own, dict) else {} if own is None else {"text": own}


def _own_name(name: str, own: Any, at: FieldPath) -> str:
    """`description` is another spelling of a lesson's `summary`."""
    other = {"summary": "description", "description": "summary"}.get(name, name)
    return other if not at and name not in _as_map(own) and other in _as_map(own) else name


def _name(item: Any) -> str:
    return (
        next((str(item[key]) for key in _NAMING_KEYS if key in item), "")
        if isinstance(item, dict)
        else ""
    )


def _match(
    source: list[Any], own: list[Any], marks: list[str], trace: Snapshot | None
) -> _Matching:
    """By id or address; failing that by position, allowing for what the source has gained and lost."""
    positions: dict[int, int] = {index: index for index in range(min(len(source), len(own)))}
    was_in_step = trace is not None and len(trace.marks) == len(own) != len(source)
    if trace and was_in_step:
        positions = _diff_pairs(trace.marks, marks)
    named, names = (
        {_name(item): index for index, item in enumerate(own) if _name(item)},
        set(map(_name, source)),
    )
    indexes: list[int | None] = []
    for index, item in enumerate(source):
        found = named.get(_name(item))
        if found is None and (guess := positions.get(index)) is not None:
            other = own[guess]
            have_ids = all(isinstance(each, dict) and "id" in each for each in (item, other))
            is_gone = trace is not None and mark(_name(other)) in trace.marks
            found = (
                None if _name(other) and (_name(other) in names or have_ids or is_gone) else guess
            )
        indexes.append(found)
    removed = {
        index
        for index, item in enumerate(own)
        if trace
        and index not in indexes
        and (mark(_name(item)) in trace.marks if _name(item) else was_in_step)
    }
    return _Matching(indexes, removed)


def _diff_pairs(old: list[str], new: list[str]) -> dict[int, int]:
    """For each new item, the old one that it is or that it replaces."""
    pairs: dict[int, int] = {}
    for _, start, end, new_start, new_end in SequenceMatcher(
        None, old, new, autojunk=False
    ).get_opcodes():
        pairs.update(zip(range(new_start, new_end), range(start, end), strict=False))
    return pairs
