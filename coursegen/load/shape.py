"""Plain data into a typed record, with every mismatch reported."""

from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import nearest, suggest
from coursegen.model.document import Document, FieldPath, field_name

T = TypeVar("T")

_INVALID: Any = object()
_BOOLEANS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NULLS = ("null", "Null", "NULL", "~")
_MOST_DIGITS = 18
_FOUND_NAMES = {dict: "a map", list: "a list", type(None): "empty"}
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
        if fitted is _INVALID:
            return None
        return msgspec.convert(fitted, shape)


class _Fitter:
    """Walks data beside its types. It reports what does not fit, and gives `_INVALID` for it."""

    def __init__(self, document: Document, unknown_keys: Severity) -> None:
        self.document = document
        self.unknown_keys = unknown_keys

    def fit(self, value: Any, shape: inspect.Type, at: FieldPath) -> Any:
        choices = _choices(shape)
        for choice in choices:
            if isinstance(value, dict) and isinstance(choice, inspect.StructType):
                return self._struct(value, choice, at)
            if isinstance(value, dict) and isinstance(choice, inspect.DictType):
                return self._map(value, choice, at)
            if isinstance(value, list) and isinstance(choice, inspect.ListType):
                return self._list(value, choice, at)
        if not isinstance(value, dict | list):
            # The word "null" is text wherever text is allowed, so None is tried last.
            for choice in sorted(choices, key=lambda choice: isinstance(choice, inspect.NoneType)):
                scalar = _scalar(value, choice)
                if scalar is not _INVALID:
                    return scalar
        self._report_mismatch(value, choices, at)
        return _INVALID

    def _map(self, value: dict[str, Any], shape: inspect.DictType, at: FieldPath) -> Any:
        fitted = {key: self.fit(item, shape.value_type, (*at, key)) for key, item in value.items()}
        return {key: item for key, item in fitted.items() if item is not _INVALID}

    def _list(self, value: list[Any], shape: inspect.ListType, at: FieldPath) -> Any:
        items = [self.fit(item, shape.item_type, (*at, index)) for index, item in enumerate(value)]
        if any(item is _INVALID for item in items):
            return _INVALID
        return items

    def _struct(self, value: dict[str, Any], shape: inspect.StructType, at: FieldPath) -> Any:
        fields = {field.encode_name: field for field in shape.fields}
        fitted: dict[str, Any] = {}
        for key, item in value.items():
            field = fields.get(key)
            if field is None:
                self._report_unknown_key(key, item, list(fields), at)
            elif item is not None or field.required:
                fitted[key] = self.fit(item, field.type, (*at, key))
            elif isinstance(field.type, inspect.UnionType) and field.type.includes_none:
                fitted[key] = None
        fitted = {key: item for key, item in fitted.items() if item is not _INVALID}

        missing = [key for key, field in fields.items() if field.required and key not in fitted]
        for key in missing:
            if key not in value:
                self.document.error(Code.MISSING_KEY, f"'{key}' is missing.", at, f"Add '{key}'.")
        if missing:
            return _INVALID
        return fitted

    def _report_unknown_key(self, key: str, item: Any, known: list[str], at: FieldPath) -> None:
        if item is None and at:
            hint = (
                "If it is part of a text, put that text in quotes: "
                "inside { }, a comma ends a value."
            )
        else:
            hint = suggest(key, known, f"The keys here are: {', '.join(known)}.")
        message = f"Unknown key '{key}'."
        severity = self.unknown_keys
        if at and nearest(key, known):
            severity = "error"  # a question without its `tolerence` marks right answers wrong
        self.document.report(severity, Code.UNKNOWN_KEY, message, (*at, key), hint)

    def _report_mismatch(
        self, value: Any, choices: tuple[inspect.Type, ...], at: FieldPath
    ) -> None:
        allowed_words: list[str] = []
        for choice in choices:
            if isinstance(choice, inspect.LiteralType):
                allowed_words += map(str, choice.values)
        type_names = [_NAMES[type(choice)] for choice in choices if type(choice) in _NAMES]
        expected = " or ".join(dict.fromkeys(type_names))
        if allowed_words:
            expected = f"one of {', '.join(allowed_words)}"
            hint = suggest(str(value), allowed_words, f"Use {expected}.")
        elif "text" in expected and isinstance(value, dict | list):
            hint = "Put quotes around text that holds ': ' or starts with [ or {."
        else:
            hint = f"Write {expected} here."
        found = _FOUND_NAMES.get(type(value)) or f"'{str(value)[:60]}'"
        message = f"{field_name(at) or 'The file'} must be {expected}, but is {found}."
        self.document.error(Code.WRONG_TYPE, message, at, hint)


def _choices(shape: inspect.Type) -> tuple[inspect.Type, ...]:
    if isinstance(shape, inspect.UnionType):
        return shape.types
    return (shape,)


def _scalar(value: Any, shape: inspect.Type) -> Any:
    if isinstance(shape, inspect.NoneType) and (value is None or value in _NULLS):
        return None
    if value is None:
        return _INVALID
    text = str(value)
    if isinstance(value, bool):
        text = text.lower()
    try:
        return _parse(text, shape)
    except ValueError:
        return _INVALID


def _parse(text: str, shape: inspect.Type) -> Any:
    match shape:
        case inspect.StrType():
            return text
        case inspect.LiteralType() if text in shape.values:
            return text
        case inspect.BoolType():
            return _BOOLEANS.get(text.lower(), _INVALID)
        case inspect.IntType() if len(text) <= _MOST_DIGITS:
            return int(text)
        case inspect.FloatType():
            return float(text)
    return _INVALID
