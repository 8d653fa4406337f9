"""Takes `:::instructor` notes out of a text that is for learners.

They go before their words are parsed, so that no footnote, id or asset is left of them.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from coursegen.markup.markdown.containers import CLOSES, OPENS
from coursegen.markup.markdown.reading import Problem, Reading, reading_of
from coursegen.markup.markdown.tokens import first_line, html_token
from coursegen.model.codes import Code
from coursegen.model.diagnostic import one_slip_from

_CITATION = re.compile(r"\[\^([^\s\[\]]++)\]")
_PLACEMENT = re.compile(r'data-directive="(?:quiz|exercise)"')
_NOTE_AS_TEXT = re.compile(r"^::++ ?instructor", re.IGNORECASE | re.MULTILINE)


@lru_cache(maxsize=64)
def is_instructor_note(name: str) -> bool:
    """A slip in the name, as in `:::instructors` or `:::instructor-only`, must not publish it."""
    first_word = re.split("[-_]", name)[0]
    return one_slip_from(first_word, ("instructor",)) is not None


def instructor_notes_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.after("containers", "instructor_notes", _leave_out_notes)


def _leave_out_notes(state: StateCore) -> None:
    reading = reading_of(state.env)
    if reading is None or "::" not in state.src:
        return
    public, private = _divide(state.tokens)
    reading.has_instructor_notes = bool(private)
    if private:
        _refuse_unbalanced_blocks(reading)
    _refuse_notes_as_text(public, reading)
    if reading.shows_instructor_notes or not private:
        return
    for token in private:
        reading.cited_in_notes.update(_CITATION.findall(token.content))
    state.tokens = [*public, *_bare_placements(private), *_footnotes_lacking_in(public, private)]


def _bare_placements(private: list[Token]) -> Iterator[Token]:
    """The questions and exercises that notes place, in empty notes, for the HTML pass to refuse."""
    for token in private:
        if token.type == "html_block":
            for placement in _PLACEMENT.findall(token.content):
                html = f'<aside data-directive="instructor"><div {placement}></div></aside>'
                yield html_token(html, first_line(token))


def _refuse_notes_as_text(public: list[Token], reading: Reading) -> None:
    for token in public:
        if token.type == "inline" and (opening := _NOTE_AS_TEXT.search(token.content)):
            line = first_line(token) + token.content.count("\n", 0, opening.start())
            message = "This opens no block, so learners would see the note."
            hint = "Write ':::instructor' on a line of its own."
            reading.problems.append(Problem(line, Code.UNBALANCED_BLOCK, message, hint, "error"))


def _refuse_unbalanced_blocks(reading: Reading) -> None:
    """A note may then end too early, and show its rest, or too late, and hide the lesson's."""
    for index, problem in enumerate(reading.problems):
        if problem.code == Code.UNBALANCED_BLOCK:
            hint = f"{problem.hint} First check where each ':::instructor' note ends."
            reading.problems[index] = problem._replace(severity="error", hint=hint)


def _divide(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """The tokens outside the notes, and those inside."""
    public: list[Token] = []
    private: list[Token] = []
    depth = 0
    for token in tokens:
        if OPENS in token.meta and (depth or is_instructor_note(token.meta[OPENS])):
            depth += 1
        if depth:
            private.append(token)
        else:
            public.append(token)
        if depth and CLOSES in token.meta:
            depth -= 1
    return public, private


def _footnotes_lacking_in(public: list[Token], private: list[Token]) -> Iterator[Token]:
    """The lesson may cite a footnote that was typed within a note. If it does not, none shows."""
    defined = {token.meta["label"] for token in public if token.type == "footnote_reference_open"}
    is_lacking = False
    for token in private:
        if token.type == "footnote_reference_open":
            is_lacking = token.meta["label"] not in defined
        if is_lacking:
            yield token
        if token.type == "footnote_reference_close":
            is_lacking = False
