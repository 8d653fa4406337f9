"""The questions of mdbook-quiz."""

import re
from collections.abc import Callable
from typing import Any

from coursegen.importing.markdown.lines import Line, lines_of, text_of
from coursegen.importing.markdown.spelling import fenced
from coursegen.importing.source import as_list, as_map

Question = dict[str, Any]

_TRACING = (
    "What does this program print? Write it on one line. "
    "Write `error` if it does not compile, or `nothing` if it prints nothing."
)


def question_places(lines: list[Line]) -> list[Line]:
    """Where each question of a file starts."""
    return [line for line in lines if re.match(r"\s*\[\[\s*questions\s*\]\]", line.text)]


def question(
    typed: dict[str, Any], shared: dict[str, Any], at: Line, markdown: Callable[[Any], str]
) -> Question | None:
    """None if it is of no known type, or has no answer. `shared` is the file's `multipart`."""
    prompt = as_map(typed.get("prompt"))
    answer = as_map(typed.get("answer"))
    kind = typed.get("type")
    if kind == "Tracing" and "program" in prompt and "doesCompile" in answer:
        record = _tracing(str(prompt["program"]), answer, at)
    elif "prompt" not in prompt or not as_list(answer.get("answer")):
        return None
    elif kind == "MultipleChoice":
        record = {"q": markdown(prompt["prompt"]), **_choice(prompt, answer["answer"], markdown)}
    elif kind == "ShortAnswer":
        accepted = [answer["answer"], *as_list(answer.get("alternatives"))]
        record = {"q": markdown(prompt["prompt"]), "accept": [str(text) for text in accepted]}
    else:
        return None
    if setting := shared.get(str(typed.get("multipart"))):
        record["q"] = f"{markdown(setting)}\n\n{record['q']}"
    if why := "\n\n".join(filter(None, [record.get("why"), markdown(typed.get("context", ""))])):
        record["why"] = why
    return record


def _choice(prompt: dict[str, Any], answer: Any, markdown: Callable[[Any], str]) -> Question:
    wrong = [(str(text), False) for text in as_list(prompt.get("distractors"))]
    right = [(str(text), True) for text in as_list(answer)]
    place = prompt.get("answerIndex")
    is_shuffled = not isinstance(place, int) and not prompt.get("sortAnswers")
    if isinstance(place, int):
        options = [*wrong[:place], *right, *wrong[place:]]
    else:
        # On paper nothing is shuffled, and there the right option must not always come first.
        options = sorted(wrong + right)
    record: Question = {"options": [markdown(text) for text, _ in options]}
    record["answer"] = [index for index, (_, is_right) in enumerate(options) if is_right]
    if not isinstance(answer, list):
        record["answer"] = record["answer"][0]
    if is_shuffled:
        record["shuffle"] = True
    return record


def _tracing(program: str, answer: dict[str, Any], at: Line) -> Question:
    """Both outcomes are asked for alike, or the form would give the answer away."""
    code = fenced(at, "rust", {"numbers": ""}, lines_of(program.rstrip(), at.path))
    record: Question = {"q": f"{_TRACING}\n\n{text_of(code)}", "accept": ["error"]}
    if answer["doesCompile"]:
        record["accept"] = [" ".join(str(answer.get("stdout", "")).split()) or "nothing"]
    elif "lineNumber" in answer:
        record["why"] = f"The error is on line {answer['lineNumber']}."
    return record
