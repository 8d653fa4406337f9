"""Valid YAML that does not say what its author meant: text cut at `#`, a number cut at `,`."""

import re
from itertools import pairwise
from typing import Any

from coursegen.model.codes import Code
from coursegen.model.document import Document, FieldPath
from coursegen.model.fields import declared_at

Scalars = dict[FieldPath, Any]
"""The parser's event for each scalar that has no quotes."""

_SPLIT_NUMBER = re.compile(r",\d(?<=\d,\d)")  # it starts at the comma, which is quick to find
_LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_SENTENCE_ENDS = tuple(".?!؟。？！।۔")
_UNFINISHED = re.compile(r"\b(a|an|the|with|of|by|is|does|use|type|sign|symbol|character)$")
_NOTE_TO_SELF = re.compile(r"\s*(todo|fixme|note)\b", re.IGNORECASE)
_ONE_NUMBER = re.compile(r"\D*(\d*,\d+|\d{1,3}(,\d{3})+(\.\d+)?)\D*")
_LISTS_OF_ANSWERS = ("accept", "answers")


def report_slips(document: Document, yaml: str, shape: Any, scalars: Scalars) -> None:
    """Only where the file's shape has text: a list of indexes, or a setting, is left alone."""
    if " #" not in yaml and not _SPLIT_NUMBER.search(yaml):
        return
    lines = _LINE_BREAK.split(yaml)
    lists: dict[FieldPath, list[Any]] = {}
    for at, event in scalars.items():
        if not _holds_text(shape, at):
            continue
        after = lines[event.end_mark.line][event.end_mark.column :]
        if after.startswith(" #") and _goes_on(event.value, after[2:].rstrip()):
            _report_cut(document, at, after.strip(), event.end_mark.line + 1)
        if isinstance(at[-1], int):
            lists.setdefault(at[:-1], []).append(event)
    for at, items in lists.items():
        _report_split_number(document, at, items)


def _holds_text(shape: Any, at: FieldPath) -> bool:
    declared = declared_at(shape, at)
    return declared is not None and (declared.is_translated or at[-2:-1] == ("answers",))


def _goes_on(text: str, comment: str) -> bool:
    """Whether what follows a `#` reads as the rest of the text, rather than as a remark on it."""
    if _NOTE_TO_SELF.match(comment):
        return False
    if not comment.startswith(" "):
        return bool(comment) or not text.endswith(_SENTENCE_ENDS)
    if not text or text.endswith(_SENTENCE_ENDS):
        return False
    is_phrase = " " in text
    if is_phrase and _UNFINISHED.search(text):
        return True
    return comment.endswith(_SENTENCE_ENDS) and not comment.lstrip()[0].isupper()


def _report_cut(document: Document, at: FieldPath, comment: str, line: int) -> None:
    """An answer that is cut would mark learners wrongly, so that stops the build."""
    message = f"YAML takes '{comment[:60]}' for a comment, so readers never see it."
    hint = "Put the whole text in quotes. If it is a comment, put two spaces before the #."
    if any(key in _LISTS_OF_ANSWERS for key in at[-2:]):
        document.error(Code.NEEDS_QUOTES, message, at, hint, line)
    else:
        document.warn(Code.NEEDS_QUOTES, message, at, hint, line)


def _report_split_number(document: Document, at: FieldPath, items: list[Any]) -> None:
    """`[10,20,30]` is a list. `[1,000, 2,500]` and an accepted `[3,14]` are not what they seem."""
    pairs = list(pairwise(items))
    touching = [pair for pair in pairs if _touch(*pair)]
    has_spaces_elsewhere = len(touching) < len(pairs)
    whole = ",".join(item.value for item in items)
    is_one_answer = at[-1] in _LISTS_OF_ANSWERS and _ONE_NUMBER.fullmatch(whole)
    for first, second in touching:
        if not (first.value[-1:].isdecimal() and second.value[:1].isdecimal()):
            continue
        if has_spaces_elsewhere or is_one_answer or re.match(r"0\d\d", second.value):
            number = f"{first.value},{second.value}"
            message = f"YAML splits '{number}' at its comma, into two items."
            hint = f'Put it in quotes: "{number}". If it is two items, put a space after the comma.'
            document.error(Code.NEEDS_QUOTES, message, at, hint, first.end_mark.line + 1)
            return


def _touch(first: Any, second: Any) -> bool:
    """Whether nothing but a comma lies between two scalars."""
    end, start = first.end_mark, second.start_mark
    return bool(end.line == start.line and end.column + 1 == start.column)
