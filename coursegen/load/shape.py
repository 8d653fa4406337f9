"""Plain data into a typed record, with every mismatch reported."""

from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import suggest
from coursegen.model.document import Document, FieldPath, field_name

T = TypeVar("T")

_INVALID: Any = object()
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NULLS = ("null", "Null", "NULL", "~")
_NAMES: dict[type, str] = {
    inspect.StrType: "text",
    inspect.IntType: "a whole number",
    inspect.FloatType: "a number",
    inspect.BoolType: "true or false",
    inspect.ListType: "a list",
    inspect.DictType: "a map",
    inspect.StructType: "a map",
}


def conform(data: Any, shape: type[T], document: Document, unknown_keys: Severity) -> T | None:
    """The record, less whatever does not fit, so that later checks can still report on the rest."""
    try:
        return msgspec.convert(data, shape, strict=False)
    except msgspec.ValidationError:
        # msgspec stops at the first fault, so a faulty file is walked against the same types.
        fitted = _Fitter(document, unknown_keys).fit(data, inspect.type_info(shape), ())
        return None if fitted is _INVALID else msgspec.convert(fitted, shape)


class _Fitter:
    def __init__(self, document: Document, unknown_keys: Severity) -> None:
        self.document, self.unknown_keys = document, unknown_keys

    def fit(self, value: Any, shape: inspect.Type, at: FieldPath) -> Any:
        choices = shape.types if isinstance(shape, inspect.UnionType) else (shape,)
        for choice in choices:
            if isinstance(value, dict) and isinstance(choice, inspect.StructType):
                return self._struct(value, choice, at)
            if isinstance(value, dict) and isinstance(choice, inspect.DictType):
                fitted = {
                    key: self.fit(item, choice.value_type, (*at, key))
                    for key, item in value.items()
                }
                return {key: item for key, item in fitted.items() if item is not _INVALID}
            if isinstance(value, list) and isinstance(choice, inspect.ListType):
                items = [
                    self.fit(item, choice.item_type, (*at, index))
                    for index, item in enumerate(value)
                ]
                return _INVALID if any(item is _INVALID for item in items) else items
        if not isinstance(value, dict | list):
            for choice in sorted(choices, key=lambda choice: isinstance(choice, inspect.NoneType)):
                if (scalar := _scalar(value, choice)) is not _INVALID:
                    return scalar
        self._mismatch(value, choices, at)
        return _INVALID

    def _struct(self, value: dict[str, Any], shape: inspect.StructType, at: FieldPath) -> Any:
        fields = {field.encode_name: field for field in shape.fields}
        fitted: dict[str, Any] = {}
        for key, item in value.items():
            if (field := fields.get(key)) is None:
                hint = suggest(key, fields, f"The keys here are: {', '.join(fields)}.")
                if item is None and at:
                    hint = "If it is part of a text, put that text in quotes: inside { }, a comma ends a value."
                self.document.report(
                    self.unknown_keys, Code.UNKNOWN_KEY, f"Unknown key '{key}'.", (*at, key), hint
                )
            elif item is None and not field.required:
                if isinstance(field.type, inspect.UnionType) and field.type.includes_none:
                    fitted[key] = None
            elif (item := self.fit(item, field.type, (*at, key))) is not _INVALID:
                fitted[key] = item
        missing = [key for key, field in fields.items() if field.required and key not in fitted]
        for key in missing:
            if key not in value:
                self.document.error(Code.MISSING_KEY, f"'{key}' is missing.", at, f"Add '{key}'.")
        return _INVALID if missing else fitted

    def _mismatch(self, value: Any, choices: tuple[inspect.Type, ...], at: FieldPath) -> None:
        allowed = [
            str(word)
            for choice in choices
            if isinstance(choice, inspect.LiteralType)
            for word in choice.values
        ]
        expected = " or ".join(
            dict.fromkeys(_NAMES[type(choice)] for choice in choices if type(choice) in _NAMES)
        )
        found = {dict: "a map", list: "a list", type(None): "empty"}.get(
            type(value)
        ) or f"'{str(value)[:60]}'"
        hint = f"Write {expected} here."
        if allowed:
            expected = f"one of {', '.join(allowed)}"
            hint = suggest(str(value), allowed, f"Use {expected}.")
        elif "text" in expected and isinstance(value, dict | list):
            hint = "Put quotes around text that holds ': ' or starts with [ or {."
        self.document.error(
            Code.WRONG_TYPE,
            f"{field_name(at) or 'The file'} must be {expected}, but is {found}.",
            at,
            hint,
        )


def _scalar(value: Any, shape: inspect.Type) -> Any:
    if isinstance(shape, inspect.NoneType):
        return None if value is None or value in _NULLS else _INVALID
    if value is None:
        return _INVALID
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if isinstance(shape, inspect.StrType):
        return text
    if isinstance(shape, inspect.LiteralType):
        return text if text in shape.values else _INVALID
    if isinstance(shape, inspect.BoolType):
        return _BOOLEANS.get(text.lower(), _INVALID)
    try:
        if isinstance(shape, inspect.IntType):
            return int(text) if len(text) < 19 else _INVALID
        return float(text) if isinstance(shape, inspect.FloatType) else _INVALID
    except ValueError:
        return _INVALID
