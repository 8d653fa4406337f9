"""Choice questions, from the data that a quiz component is given.

Each course has a component of its own, so they are known by the shape of their data. A key that
could be read in two ways is refused.
"""

import re
from collections.abc import Callable
from itertools import chain
from typing import Any

from coursegen.importing.mdx.javascript import SPREAD
from coursegen.importing.source import as_list

Question = dict[str, Any]

_QUESTION = ("question", "questionText", "q", "prompt", "title", "text")
_OPTIONS = ("choices", "answers", "options", "answerOptions")
_TEXT = ("text", "label", "answer", "answerText", "option", "content")
_MARK = ("correct", "isCorrect", "is_correct")
_LIKE_CORRECT = re.compile(r"[ck]orr?e[ckt]?t[aeo]?")
_WHY = ("explain", "explanation", "feedback", "why")
_INDEX = ("correctIndex", "answerIndex", "correctAnswerIndex", "correctOptionIndex")
_KEY = ("correctAnswer", "correctAnswers", "correctOption", "correct", "answer")


class UnsureQuestion(Exception):
    """Says what keeps a question from being graded rightly."""


def questions_in(data: Any, depth: int = 4) -> list[dict[str, Any]]:
    """Whatever has options, among a component's attributes."""
    if isinstance(data, dict):
        if isinstance(options := _first(data, _OPTIONS), list) and _is_question(data, options):
            return [data]
        data = list(data.values())
    if not isinstance(data, list) or not depth:
        return []
    return [question for item in data for question in questions_in(item, depth - 1)]


def counts_from_zero(questions: list[dict[str, Any]]) -> bool:
    """Whether one of their keys shows that they do."""
    keys = [key for typed in questions for key in as_list(_first(typed, _KEY))]
    return any(type(key) is int and key == 0 for key in keys)


def choice_question(
    typed: dict[str, Any], markdown: Callable[[str], str], *, is_from_zero: bool = False
) -> Question:
    """Its `q` is empty if the component is not given one. Raises `UnsureQuestion`."""
    options = [_as_option(option) for option in _first(typed, _OPTIONS)]
    texts = [_words(_first(option, _TEXT)) for option in options]
    if len(texts) < 2 or not all(texts):
        raise UnsureQuestion("it has too few options, or one with no words")
    right = _marked(options) or _named(typed, texts, is_from_zero)
    if not right:
        raise UnsureQuestion("no option is marked as right")
    records: list[dict[str, Any]] = [{"text": markdown(text)} for text in texts]
    shown = [record["text"] for record in records]
    if {shown[at] for at in right} & {text for at, text in enumerate(shown) if at not in right}:
        raise UnsureQuestion("the same option is both right and wrong")
    for place, (option, record) in enumerate(zip(options, records, strict=True)):
        if place in right:
            record["correct"] = True
        if why := _words(_first(option, _WHY)) or _other_sentence(option):
            record["why"] = markdown(why)
    question = {"q": markdown(_words(_first(typed, _QUESTION))), "options": records}
    if why := _words(_first(typed, _WHY)):
        question["why"] = markdown(why)
    return question


def _first(data: dict[str, Any], keys: tuple[str, ...]) -> Any:
    return next((data[key] for key in keys if key in data), None)


def _is_question(data: dict[str, Any], options: list[Any]) -> bool:
    """A menu has options too."""
    has_marks = any(isinstance(option, dict) and option.keys() & set(_MARK) for option in options)
    return has_marks or bool(data.keys() & {"question", *_INDEX, *_KEY})


def _as_option(option: Any) -> dict[str, Any]:
    if isinstance(option, dict):
        return option
    return {"text": option}


def _other_sentence(option: dict[str, Any]) -> str:
    """An explanation under some other name."""
    others = [value for name, value in option.items() if name not in _TEXT]
    return next((value for value in others if isinstance(value, str) and " " in value), "")


def _words(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int | float):
        return str(value)
    raise UnsureQuestion("only running its code would tell its words")


def _marked(options: list[dict[str, Any]]) -> list[int]:
    # Translators have translated the mark's name too.
    names = (*_MARK, *filter(_LIKE_CORRECT.fullmatch, chain.from_iterable(options)))
    marks = [_first(option, names) for option in options]
    is_plain = all(mark in (True, False, None, "true") for mark in marks)
    if not is_plain or any(SPREAD in option for option in options):
        raise UnsureQuestion("only running its code would tell what is right")
    for name in (name for option in options for name in option if option[name] is True):
        if name not in names:
            raise UnsureQuestion(f"'{name}' may mark a right option")
    return [place for place, mark in enumerate(marks) if mark]


def _named(typed: dict[str, Any], texts: list[str], is_from_zero: bool) -> list[int]:
    if indexes := as_list(_first(typed, _INDEX)):
        return [_place(index, texts, is_from_zero=True) for index in indexes]
    return [_place(key, texts, is_from_zero) for key in as_list(_first(typed, _KEY))]


def _place(key: Any, texts: list[str], is_from_zero: bool) -> int:
    """Of the option that a key names, by its words or its position."""
    words = _words(key)
    may_be_position = words in map(str, range(len(texts) + 1))
    if type(key) is int and is_from_zero and 0 <= key < len(texts):
        return key
    if may_be_position:
        raise UnsureQuestion(f"its answer {words} may count from 0 or from 1")
    if words not in texts:
        raise UnsureQuestion(f"its answer {words} is none of its options")
    return texts.index(words)
