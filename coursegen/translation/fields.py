"""The words in a record's fields: finds them, pairs them with a translation's, weaves new ones in.

Which fields hold words is what their declarations say. All here works on plain data.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from coursegen.model.document import FieldPath
from coursegen.model.site import GLOSSARY
from coursegen.translation.item_matching import (
    NAMING_KEYS,
    Matching,
    item_marks,
    item_name,
    match_items,
)
from coursegen.translation.marks import Snapshot, Snapshots, mark
from coursegen.translation.originals import Original

_SYNONYMS = {"summary": "description", "description": "summary"}


class Field(NamedTuple):
    """A text of the source, and the translation's."""

    key: str  # as in `quiz.sparse.options.2.why`
    former_key: str  # before the source's lists gained or lost items
    at: FieldPath
    part: str
    is_plain: bool
    text: str
    own: str | None
    is_gapped: bool


class _Position(NamedTuple):
    """A place in the source: its path, and its key now and at the last snapshot."""

    at: FieldPath = ()
    key: str = ""
    former_key: str = ""

    def inside(self, step: str | int, name: object, former_name: object) -> "_Position":
        keys = _joined(self.key, name), _joined(self.former_key, former_name)
        return _Position((*self.at, step), *keys)


class Fields:
    """Of one source, beside the data of one translation."""

    def __init__(self, original: Original, own: Any, former: Snapshots) -> None:
        self._original = original
        self._former = former
        self._matchings: dict[FieldPath, Matching] = {}
        # The translation's keys for what the source no longer says.
        self._withdrawn: set[FieldPath] = set()
        self._keyed_parts = original.keyed_parts
        # Parts whose own answer or code is the source's, and those where it may be an earlier one.
        self.agreeing_parts: set[str] = set()
        self.doubtful_parts: set[str] = set()
        self._with_own_keys: set[FieldPath] = set()  # records with a field that the source's lacks
        self.snapshots: list[tuple[str, Snapshot]] = []  # of the source's lists and answers
        self.all = list(self._find(original.source.data, own, _Position()))
        for field in self.all:
            is_beside_own_key = not self._with_own_keys.isdisjoint((field.at, field.at[:-1]))
            if is_beside_own_key and field.part in self._keyed_parts:
                self.doubtful_parts.add(field.part)
        shrunk = [at for at, matching in self._matchings.items() if matching.removed]
        places = [*(field.at for field in self.all), *self._withdrawn, *shrunk]
        # Weaving leaves alone whatever leads to none of those.
        self._holders = {at[:end] for at in places for end in range(len(at) + 1)}

    @property
    def shifted_parts(self) -> set[str]:
        """Those with a translated text that has a new place, since the source's lists changed."""
        return {field.part for field in self.all if field.own and field.key != field.former_key}

    def woven(self, own: Any, texts: dict[FieldPath, str]) -> Any:
        """The translation's data with `texts` in it, and its lists in the source's order.

        What the source has withdrawn goes, and all else is kept.
        """
        return self._weave(self._original.source.data, own, (), texts)

    def _find(self, source: Any, own: Any, position: _Position) -> Iterator[Field]:
        at = position.at
        declared = self._original.declared_at(at)
        own = _shaped_like(source, own)
        if isinstance(own, dict):
            self._note_withdrawn_keys(source, own, position)
        if self._is_unworded_key(at):
            self._note_answer(source, own, position)
        elif isinstance(source, dict):
            for name, value in source.items():
                own_value = _as_map(own).get(_own_name(name, own, at))
                yield from self._find(value, own_value, position.inside(name, name, name))
        elif isinstance(source, list):
            yield from self._find_in_list(source, _as_list(own), position)
        elif (
            isinstance(source, str) and declared and declared.is_translated and not declared.is_body
        ):
            part = self._original.part_at(at)
            own_text = _as_map(own).get("text")
            if not isinstance(own_text, str):
                own_text = None
            yield Field(
                position.key,
                position.former_key,
                at,
                part,
                declared.is_plain,
                source,
                own_text,
                declared.is_gapped,
            )

    def _find_in_list(self, source: list[Any], own: list[Any], position: _Position) -> list[Field]:
        before = self._former.get(f"{position.former_key}[]")
        matching = match_items(source, own, before)
        self._matchings[position.at] = matching
        fields: list[Field] = []
        for index, (item, found) in enumerate(zip(source, matching.indexes, strict=True)):
            own_item = None
            former_number = 0
            if found is not None:
                own_item = own[found]
                former_number = found + 1
            name = _as_map(item).get("id")
            former_name = name or former_number
            if index in matching.untraced:
                former_name = 0
            inner = position.inside(index, name or index + 1, former_name)
            fields += self._find(item, own_item, inner)
        if fields:
            snapshot = Snapshot("i" * len(source), item_marks(source))
            declared = self._original.declared_at(position.at)
            has_own_items = len(own) - len(matching.removed) > len(source)
            if declared and declared.is_worded and has_own_items and snapshot != before:
                # A translator's further spellings of an answer that has since changed.
                self._doubt(position.at, f"{position.key}[]", before)
            else:
                self.snapshots.append((f"{position.key}[]", snapshot))
        return fields

    def _note_withdrawn_keys(self, source: Any, own: dict[str, Any], position: _Position) -> None:
        stated = (name for name, value in _as_map(source).items() if value is not None)
        kept = {_own_name(name, own, position.at) for name in stated}
        for name in own.keys() - kept:
            if self._was_in_source(own[name], _joined(position.former_key, name)):
                self._withdrawn.add((*position.at, name))
            elif (
                declared := self._original.declared_at((*position.at, name))
            ) and declared.is_graded:
                self._with_own_keys.add(position.at)

    def _was_in_source(self, own: Any, key: str) -> bool:
        if isinstance(own, dict):
            return any(self._was_in_source(item, _joined(key, name)) for name, item in own.items())
        return bool(self._former.get(key) or self._former.get(f"{key}[]"))

    def _is_unworded_key(self, at: FieldPath) -> bool:
        """Whether a place holds an answer that is no message, or code that one points into."""
        declared = self._original.declared_at(at)
        if declared is None or declared.is_translated or declared.role == "setting":
            return False
        return self._original.part_at(at) in self._keyed_parts

    def _note_answer(self, source: Any, own: Any, position: _Position) -> None:
        """A mere copy of the source's earlier one is dropped, so that the new one is inherited."""
        now = _answer_snapshot(source)
        before = self._former.get(position.former_key)
        if own == source:
            self.agreeing_parts.add(self._original.part_at(position.at))
        elif before == _answer_snapshot(own):
            self._withdrawn.add(position.at)
        elif own is not None and before != now:
            self._doubt(position.at, position.key, before)
            return
        self.snapshots.append((position.key, now))

    def _doubt(self, at: FieldPath, key: str, before: Snapshot | None) -> None:
        """No message shows whether the translator's own answer still holds, so `accept` must."""
        self.doubtful_parts.add(self._original.part_at(at))
        if before:
            self.snapshots.append((key, before))

    def _weave(self, source: Any, own: Any, at: FieldPath, texts: dict[FieldPath, str]) -> Any:
        if at not in self._holders or at in self._withdrawn:
            return own
        own = _shaped_like(source, own)
        if isinstance(own, dict):
            own = {name: item for name, item in own.items() if (*at, name) not in self._withdrawn}
        if isinstance(source, dict):
            return self._weave_map(source, own, at, texts)
        if isinstance(source, list):
            return self._weave_list(source, own, at, texts)
        if at not in texts:
            return own
        if isinstance(own, dict):
            return own | {"text": texts[at]}
        return texts[at]

    def _weave_map(
        self, source: dict[str, Any], own: Any, at: FieldPath, texts: dict[FieldPath, str]
    ) -> Any:
        before = _as_map(own)
        after = dict(before)
        for name, value in source.items():
            own_name = _own_name(name, own, at)
            woven = self._weave(value, before.get(own_name), (*at, name), texts)
            if woven is not None:
                after[own_name] = woven
        if after == before:
            return own
        is_new_item = own is None and at and isinstance(at[-1], int)
        if is_new_item:
            return self._placeholder(source) | after
        return after

    def _weave_list(
        self, source: list[Any], own: Any, at: FieldPath, texts: dict[FieldPath, str]
    ) -> Any:
        items = _as_list(own)
        indexes, removed, _ = self._matchings[at]
        if own == source:
            indexes = list(range(len(items)))
        matched = [None if found is None else items[found] for found in indexes]
        woven = [
            self._weave(item, matched[index], (*at, index), texts)
            for index, item in enumerate(source)
        ]
        is_shifted = any(
            found not in (None, index) and not item_name(matched[index])
            for index, found in enumerate(indexes)
        )
        if woven == matched and not removed and not is_shifted:
            return own
        for index, item in enumerate(source):
            if woven[index] is None:
                woven[index] = self._placeholder(item)
        accounted_for = {*indexes, *removed}
        return woven + [item for index, item in enumerate(items) if index not in accounted_for]

    def _placeholder(self, item: Any) -> Any:
        """What stands for an item that is not translated. A glossary's terms inherit nothing."""
        if not isinstance(item, dict) or self._original.id == GLOSSARY:
            return item
        return {key: item[key] for key in NAMING_KEYS if key in item}


def _joined(key: str, step: object) -> str:
    if key:
        return f"{key}.{step}"
    return str(step)


def _answer_snapshot(answer: Any) -> Snapshot:
    return Snapshot("i", [mark(repr(answer))])


def _shaped_like(source: Any, own: Any) -> Any:
    """A lone exercise stands for the first of a list, whichever side has the list."""
    if isinstance(source, list) and source and isinstance(own, dict):
        return [{"id": item_name(source[0])} | own]
    if isinstance(source, dict) and isinstance(own, list) and len(own) == 1:
        return own[0]
    return own


def _as_map(value: Any) -> dict[str, Any]:
    """An option may be a bare text."""
    if isinstance(value, dict):
        return value
    if value is None:
        return {}
    return {"text": value}


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return []


def _own_name(name: str, own: Any, at: FieldPath) -> str:
    """A lesson's translation may spell a key in the other way."""
    synonym = _SYNONYMS.get(name, name)
    if not at and name not in _as_map(own) and synonym in _as_map(own):
        return synonym
    return name
