"""Fills a translation's record in from its source's, as its fields' declarations say."""

from typing import Any, TypeVar

from msgspec import Struct

from coursegen.model.document import FieldPath
from coursegen.model.fields import Field, fields_of, naming_key, record_within
from coursegen.model.resolved import Place, Resolved

R = TypeVar("R", bound=Struct)


def resolve(shape: type[R], own: Struct, place: Place, source: Resolved[Any] | None) -> Resolved[R]:
    """What `own` says, as a `shape`, with what it omits taken from `source`.

    Either record may have fields that `shape` lacks, as when the two are of different kinds.
    """
    if source is None:
        values = {name: getattr(own, name) for name in shape.__struct_fields__}
        return Resolved(shape(**values), place)
    merger = _Merger()
    record = merger.record(shape, own, source.record, (), source.place)
    elsewhere = merger.inherited
    for path, own_path in merger.moved.items():
        elsewhere.setdefault(path, place.inside(*own_path))
    return Resolved(record, place, elsewhere)


class _Merger:
    """In its methods, `path` leads to a value in the result, and `place` is the source's value."""

    def __init__(self) -> None:
        self.inherited: dict[FieldPath, Place] = {}
        self.moved: dict[FieldPath, FieldPath] = {}  # the translation's values, at other paths

    def record(self, shape: type[R], own: Any, source: Any, path: FieldPath, place: Place) -> R:
        values = {}
        for key, field in fields_of(shape).items():
            value = getattr(own, field.name)
            theirs = getattr(source, field.name, None)
            if theirs is None or not field.declared.is_inherited:
                values[field.name] = value
            elif _is_omitted(shape, own, field):
                values[field.name] = theirs
                self.inherited[*path, key] = place.inside(key)
            elif isinstance(value, dict | list):
                values[field.name] = self._field(
                    field, value, theirs, (*path, key), place.inside(key)
                )
            else:
                values[field.name] = value
        return shape(**values)

    def _field(self, field: Field, own: Any, source: Any, path: FieldPath, place: Place) -> Any:
        """Maps and lists of records are merged item by item. Any other value stands whole."""
        shape = record_within(field.annotation)
        if isinstance(own, dict):
            return self._map(shape, own, source, path, place)
        if shape is None:
            return own
        if field.declared.keeps_omitted_items:
            return self._extended_list(shape, own, source, path, place)
        return self._list(shape, own, source, path, place)

    def _map(
        self,
        shape: type[Struct] | None,
        own: dict[str, Any],
        source: dict[str, Any],
        path: FieldPath,
        place: Place,
    ) -> dict[str, Any]:
        merged = source | own
        for key, theirs in source.items():
            if key not in own:
                self.inherited[*path, key] = place.inside(key)
            elif shape:
                merged[key] = self._item(shape, own[key], theirs, (*path, key), place.inside(key))
        return merged

    def _list(
        self, shape: type[Struct], own: list[Any], source: list[Any], path: FieldPath, place: Place
    ) -> list[Any]:
        """Items match by name, or else by position. Nameless lists must be of one length."""
        if naming_key(shape) is None and len(own) != len(source):
            return own
        positions = {_name(theirs): index for index, theirs in enumerate(source)}
        merged = []
        for index, item in enumerate(own):
            match = index
            if _name(item) is not None:
                match = positions.get(_name(item), len(source))
            if match < len(source):
                item = self._item(shape, item, source[match], (*path, index), place.inside(match))
            merged.append(item)
        return merged

    def _extended_list(
        self, shape: type[Struct], own: list[Any], source: list[Any], path: FieldPath, place: Place
    ) -> list[Any]:
        """The source's items, in its order, and then those that only the translation has."""
        positions = {_name(item): index for index, item in enumerate(own)}
        merged = []
        for index, theirs in enumerate(source):
            position = positions.pop(_name(theirs), None)
            if position is None:
                self.inherited[*path, index] = place.inside(index)
                merged.append(theirs)
            else:
                self.moved[*path, index] = (*path, position)
                item = self._item(shape, own[position], theirs, (*path, index), place.inside(index))
                merged.append(item)
        for position in positions.values():
            self.moved[*path, len(merged)] = (*path, position)
            merged.append(own[position])
        return merged

    def _item(
        self, shape: type[Struct], own: Any, source: Any, path: FieldPath, place: Place
    ) -> Any:
        """Either may be a bare text, which stands for `{text: …}`."""
        if isinstance(own, str) and isinstance(source, str):
            return own
        if isinstance(own, str):
            self.moved[*path, "text"] = path
            own = shape(text=own)
        if isinstance(source, str):
            source = shape(text=source)
        return self.record(shape, own, source, path, place)


def _is_omitted(shape: type[Struct], own: Any, field: Field) -> bool:
    value = getattr(own, field.name)
    if field.declared.role == "answer" and value == []:
        return True
    if alternative := field.declared.alternative:
        return value is None and getattr(own, fields_of(shape)[alternative].name) is None
    return value is None


def _name(item: Any) -> Any:
    if not isinstance(item, Struct):
        return None
    key = naming_key(type(item))
    return key and getattr(item, fields_of(type(item))[key].name)
