"""YAML into plain data. Every scalar stays the text that was typed, until a record's type says otherwise."""

import re
from typing import Any

import yaml
from yaml import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from coursegen.load.json_data import too_deep
from coursegen.model.codes import Code
from coursegen.model.document import Document, FieldPath, Unreadable
from coursegen.model.limits import MAX_DATA_DEPTH, MAX_DATA_VALUES, MAX_RECORD_BYTES

QUOTE_IT = "Check the indentation, and put quotes around text that holds ': ' or starts with one of ` * & [ { @ % !."
_LOOK_ALIKES = (
    (r"^```", "The YAML is wrapped in a code fence.", "Remove the lines of backticks."),
    (r"^[ -]*+[A-Za-z]++：", "A key is followed by a full-width colon.", "Type ':' and a space."),
    (
        r"^[ -]*+(?:[\w-]++:)?[\u00a0\u3000]",
        "A no-break or full-width space stands for a space.",
        "Retype it.",
    ),
)
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]*[1-9])?")


class YamlReader:
    """Builds data from the parser's events, so that depth and aliases are bounded before they cost anything."""

    def __init__(self, text: str, document: Document, *, typed: bool = False) -> None:
        self.text, self.document, self.typed = text, document, typed
        self.lines: dict[FieldPath, int] = {}
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = self._characters = 0

    def read(self) -> Any:
        try:
            self._next: Any = yaml.CBaseLoader(self.text).get_event
            self._next()
            if isinstance(self._next(), yaml.StreamEndEvent):
                return None
            data = self._value(self._next(), ())
            self._next()
            while isinstance(self._next(), yaml.DocumentStartEvent):
                event = self._next()
                if not isinstance(event, ScalarEvent) or event.value:
                    raise self._fault(
                        event,
                        Code.SYNTAX,
                        "The file holds a second YAML document.",
                        "Remove the '---'.",
                    )
                self._next()
        except yaml.MarkedYAMLError as error:
            raise self._look_alike() or self._syntax_error(error) from None
        except yaml.reader.ReaderError as error:
            line = self.text.encode().count(b"\n", 0, error.position) + 1
            raise Unreadable(
                Code.SYNTAX, "YAML cannot hold a control character.", line, "Delete it."
            ) from None
        if isinstance(data, str) and (fault := self._look_alike()):
            raise fault
        return data

    def _look_alike(self) -> Unreadable | None:
        """What keyboards and pasting leave in a file that seems right on the screen."""
        for pattern, message, hint in _LOOK_ALIKES:
            if match := re.search(pattern, self.text, re.MULTILINE):
                return Unreadable(
                    Code.SYNTAX, message, self.text.count("\n", 0, match.start()) + 1, hint
                )
        return None

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> Unreadable:
        if "depth" in str(error.problem):
            return too_deep(error.problem_mark.line + 1 if error.problem_mark else 1)
        unclosed = "end of stream" in str(error.problem) or "expected ':'" in str(error.problem)
        mark = (error.context_mark if unclosed else None) or error.problem_mark
        lines = self.text.split("\n")
        index = min(mark.line if mark else 0, len(lines) - 1)
        if re.match(r"[ -]*\t", lines[index]):
            return Unreadable(
                Code.SYNTAX, "YAML cannot be indented with tabs.", index + 1, "Indent with spaces."
            )
        return Unreadable(
            Code.SYNTAX,
            f"Invalid YAML: {error.problem} {error.context or ''}".strip() + ".",
            index + 1,
            QUOTE_IT,
        )

    def _value(self, event: Any, at: FieldPath) -> Any:
        kind, values, characters = type(event), self._values, self._characters
        self._values += 1
        value: Any
        if kind is ScalarEvent:
            value = event.value
            self._characters += len(value)
            if event.style == "|":
                # Its text starts on the line after the `|`.
                self.document.text_starts[at] = event.start_mark.line + 2
            if event.style:
                if "\0" in value:
                    raise self._fault(
                        event,
                        Code.SYNTAX,
                        "Text cannot hold the character NUL.",
                        "Write \\\\0 for \\0.",
                    )
            elif event.tag and event.tag != "tag:yaml.org,2002:str":
                raise self._fault(
                    event, Code.SYNTAX, f"'{event.tag}' reads as a YAML tag.", QUOTE_IT
                )
            elif not value or self.typed:
                value = _typed(value)
        elif kind is AliasEvent:
            return self._alias(event)
        elif len(at) >= MAX_DATA_DEPTH:
            raise too_deep(event.start_mark.line + 1)
        elif kind is MappingStartEvent:
            value = self._mapping(at)
        else:
            assert kind is SequenceStartEvent
            value = self._sequence(at)
        if event.anchor:
            self._anchors[event.anchor] = (
                value,
                self._values - values,
                self._characters - characters,
            )
        return value

    def _alias(self, event: Any) -> Any:
        if event.anchor not in self._anchors:
            raise self._fault(
                event,
                Code.SYNTAX,
                f"'*{event.anchor}' reads as an alias, and has no anchor.",
                QUOTE_IT,
            )
        value, values, characters = self._anchors[event.anchor]
        self._values += values
        self._characters += characters
        if self._values > MAX_DATA_VALUES or self._characters > MAX_RECORD_BYTES:
            message = f"YAML aliases expand past the limit of {MAX_DATA_VALUES:,} values or 5 MB."
            raise self._fault(event, Code.TOO_LARGE, message, "Use fewer aliases.")
        return value

    def _sequence(self, at: FieldPath) -> list[Any]:
        items: list[Any] = []
        event: Any
        while type(event := self._next()) is not SequenceEndEvent:
            place = (*at, len(items))
            self.lines[place] = event.start_mark.line + 1
            items.append(self._value(event, place))
        return items

    def _mapping(self, at: FieldPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while type(event := self._next()) is not MappingEndEvent:
            if type(event) is not ScalarEvent or not event.start_mark:
                raise self._fault(event, Code.SYNTAX, "A key must be plain text.", QUOTE_IT)
            key, line = event.value, event.start_mark.line + 1
            place = (*at, key)
            if key in mapping and not self.typed:
                hint = f"Keep one of them; the first is on line {self.lines[place]}."
                self.document.error(
                    Code.DUPLICATE_KEY, f"The key '{key}' appears twice.", place, hint, line
                )
            self.lines[place] = line
            mapping[key] = self._value(self._next(), place)
        if "<<" in mapping:
            merged = mapping.pop("<<")
            for defaults in merged if isinstance(merged, list) else [merged]:
                if not isinstance(defaults, dict):
                    raise self._fault(
                        event, Code.SYNTAX, "'<<' merges only maps.", "Give it the alias of a map."
                    )
                mapping = defaults | mapping
        return mapping

    @staticmethod
    def _fault(event: Any, code: Code, message: str, hint: str) -> Unreadable:
        return Unreadable(code, message, event.start_mark.line + 1, hint)


def _typed(scalar: str) -> Any:
    """For values with no declared type: only what would be written back the same way stops being text."""
    if _NUMBER.fullmatch(scalar):
        return float(scalar) if "." in scalar else int(scalar)
    return {"": None, "true": True, "false": False}.get(scalar, scalar)
