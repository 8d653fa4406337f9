"""YAML into plain data. A scalar stays the text that was typed, until a record gives it a type."""

import re
from typing import Any, NamedTuple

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

QUOTE_IT = (
    "Check the indentation, "
    "and put quotes around text that holds ': ' or starts with one of ` * & [ { @ % !."
)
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


class _Anchored(NamedTuple):
    """An anchor's value, and how much each alias of it adds to the data."""

    value: Any
    values: int
    characters: int


class YamlReader:
    """Builds data from the parser's events, to bound depth and aliases before they cost much."""

    def __init__(self, text: str, document: Document, *, typed: bool = False) -> None:
        self.text = text
        self.document = document
        self.typed = typed
        self.lines: dict[FieldPath, int] = {}
        self.unquoted: dict[FieldPath, Any] = {}  # the event of each such scalar
        self._anchors: dict[str, _Anchored] = {}
        self._values = 0
        self._characters = 0

    def read(self) -> Any:
        """The data. Afterwards, `lines` has the line of each field."""
        try:
            data = self._stream()
        except yaml.MarkedYAMLError as error:
            raise self._look_alike() or self._syntax_error(error) from None
        except yaml.reader.ReaderError as error:
            line = self.text.encode().count(b"\n", 0, error.position) + 1
            message = "YAML cannot hold a control character."
            raise Unreadable(Code.SYNTAX, message, line, "Delete it.") from None
        if isinstance(data, str):
            # A file that is one long text was probably meant to have keys.
            fault = self._look_alike()
            if fault:
                raise fault
        return data

    def _stream(self) -> Any:
        self._next: Any = yaml.CBaseLoader(self.text).get_event
        self._next()  # the stream's start
        if isinstance(self._next(), yaml.StreamEndEvent):
            return None
        data = self._value(self._next(), ())
        self._next()  # the document's end
        while isinstance(self._next(), yaml.DocumentStartEvent):
            event = self._next()
            if not isinstance(event, ScalarEvent) or event.value:
                message = "The file holds a second YAML document."
                raise self._fault(event, Code.SYNTAX, message, "Remove the '---'.")
            self._next()
        return data

    def _look_alike(self) -> Unreadable | None:
        """What keyboards and pasting leave in a file that seems right on the screen."""
        for pattern, message, hint in _LOOK_ALIKES:
            match = re.search(pattern, self.text, re.MULTILINE)
            if match:
                line = self.text.count("\n", 0, match.start()) + 1
                return Unreadable(Code.SYNTAX, message, line, hint)
        return None

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> Unreadable:
        problem = str(error.problem)
        mark = error.problem_mark
        if "end of stream" in problem or "expected ':'" in problem:
            # What was left open is at fault, not the place where the parser noticed.
            mark = error.context_mark or mark
        line = mark.line + 1 if mark else 1
        if "depth" in problem:
            return too_deep(line)
        lines = self.text.split("\n")
        line = min(line, len(lines))
        if re.match(r"[ -]*\t", lines[line - 1]):
            message = "YAML cannot be indented with tabs."
            return Unreadable(Code.SYNTAX, message, line, "Indent with spaces.")
        message = f"Invalid YAML: {problem} {error.context or ''}".strip() + "."
        return Unreadable(Code.SYNTAX, message, line, QUOTE_IT)

    def _value(self, event: Any, at: FieldPath) -> Any:
        kind = type(event)
        if kind is AliasEvent:
            return self._alias(event)
        values_before = self._values
        characters_before = self._characters
        self._values += 1
        value: Any
        if kind is ScalarEvent:
            value = self._scalar(event, at)
        elif len(at) >= MAX_DATA_DEPTH:
            raise too_deep(event.start_mark.line + 1)
        elif kind is MappingStartEvent:
            value = self._mapping(at)
        else:
            assert kind is SequenceStartEvent
            value = self._sequence(at)
        if event.anchor:
            values = self._values - values_before
            characters = self._characters - characters_before
            self._anchors[event.anchor] = _Anchored(value, values, characters)
        return value

    def _scalar(self, event: Any, at: FieldPath) -> Any:
        text = event.value
        self._characters += len(text)
        if not event.style:
            self.unquoted[at] = event
        if event.style:  # quoted, or a block
            if event.style == "|":
                # Its text starts on the line after the `|`.
                self.document.text_starts[at] = event.start_mark.line + 2
            if "\0" in text:
                message = "Text cannot hold the character NUL."
                raise self._fault(event, Code.SYNTAX, message, "Write \\\\0 for \\0.")
        elif event.tag and event.tag != "tag:yaml.org,2002:str":
            raise self._fault(event, Code.SYNTAX, f"'{event.tag}' reads as a YAML tag.", QUOTE_IT)
        elif not text or self.typed:
            return _typed(text)
        return text

    def _alias(self, event: Any) -> Any:
        anchored = self._anchors.get(event.anchor)
        if anchored is None:
            message = f"'*{event.anchor}' reads as an alias, and has no anchor."
            raise self._fault(event, Code.SYNTAX, message, QUOTE_IT)
        self._values += 1 + anchored.values
        self._characters += anchored.characters
        if self._values > MAX_DATA_VALUES or self._characters > MAX_RECORD_BYTES:
            message = f"YAML aliases expand past the limit of {MAX_DATA_VALUES:,} values or 5 MB."
            raise self._fault(event, Code.TOO_LARGE, message, "Use fewer aliases.")
        return anchored.value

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
            key = event.value
            line = event.start_mark.line + 1
            place = (*at, key)
            if key in mapping and not self.typed:
                hint = f"Keep one of them; the first is on line {self.lines[place]}."
                message = f"The key '{key}' appears twice."
                self.document.error(Code.DUPLICATE_KEY, message, place, hint, line)
            self.lines[place] = line
            mapping[key] = self._value(self._next(), place)
        if "<<" in mapping:
            return self._with_merged(mapping, event)
        return mapping

    def _with_merged(self, mapping: dict[str, Any], end_event: Any) -> dict[str, Any]:
        """The maps under the key `<<` give their keys, where `mapping` has none of its own."""
        merged = mapping.pop("<<")
        if not isinstance(merged, list):
            merged = [merged]
        for defaults in merged:
            if not isinstance(defaults, dict):
                hint = "Give it the alias of a map."
                raise self._fault(end_event, Code.SYNTAX, "'<<' merges only maps.", hint)
            mapping = defaults | mapping
        return mapping

    @staticmethod
    def _fault(event: Any, code: Code, message: str, hint: str) -> Unreadable:
        return Unreadable(code, message, event.start_mark.line + 1, hint)


def _typed(scalar: str) -> Any:
    """For a value with no declared type. It stays text unless it would be written back the same."""
    if not _NUMBER.fullmatch(scalar):
        return {"": None, "true": True, "false": False}.get(scalar, scalar)
    if "." in scalar:
        return float(scalar)
    return int(scalar)
