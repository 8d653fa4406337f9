"""The report as CSV: for each course its learners, and below them the missed questions."""

import csv
import io
import re
from collections.abc import Iterator
from functools import cache
from hashlib import sha256

from babel import Locale

from coursegen.classroom.results import Results, Row
from coursegen.classroom.syllabus import Part
from coursegen.classroom.wording import Wording

MARK = "coursegen report"  # at the start, so that a report is known again

Cell = str | int
_LETTERS = re.compile(r"[^\W\d_]+")
_LONGEST_SYMBOL = 3  # such as PM, CHF or the E of 1E5


def spreadsheet(courses: list[Results], skipped: list[str], words: Wording) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with a BOM."""
    rows: list[list[Cell]] = [[words.self_reported]]
    for results in courses:
        rows += [[], [results.syllabus.title.text], *_learner_rows(results, words)]
        if results.misses:
            rows += [[], [words.most_missed], *_miss_rows(results, words)]
        if results.lacks_first_tries:
            rows += [[], [words.no_first_tries]]
    if skipped:
        rows += [[], [words.skipped]]
        rows += [[path] for path in skipped]
    body = _as_csv(rows, words).encode()
    return _as_csv([[words.title, _seal(body)]], words).encode("utf-8-sig") + body


def is_unedited(content: bytes) -> bool:
    """A teacher may have typed marks or comments into a report, which nothing else holds."""
    first_row, _, body = content.partition(b"\n")
    return first_row.endswith(f'"{_seal(body)}"\r'.encode())


def _seal(body: bytes) -> str:
    return f"{MARK} {sha256(body).hexdigest()[:8]}"


def _as_csv(rows: list[list[Cell]], words: Wording) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_kept_as_text(cell, words.strings.locale) for cell in row] for row in rows)
    return text.getvalue()


def _learner_rows(results: Results, words: Wording) -> Iterator[list[Cell]]:
    """Each cell has one number, since a spreadsheet would take 3/4 for a date."""
    syllabus = results.syllabus
    header: list[Cell] = [words.learner, words.last_active, words.lessons_finished]
    header += [words.solved, words.answered, words.right, words.wrong_at_first]
    for part in syllabus.assessments:
        header += [f"{words.name_of(part)} (%)", f"{words.name_of(part)}: {words.passed}"]
    for part in syllabus.lessons:
        header.append(f"{words.name_of(part)}: {words.finished}")
        if part.questions:
            header.append(f"{words.name_of(part)}: {words.right}")
    yield [*header, words.files]
    for row in results.rows:
        yield _learner_row(row, syllabus.lessons)


def _learner_row(row: Row, lessons: list[Part]) -> list[Cell]:
    cells: list[Cell] = [row.learner.name, _Date(row.last_active or ""), row.finished, row.solved]
    cells += [row.answered, row.right, row.wrong_at_first]
    for standing in row.assessments:
        result = standing.result
        cells += [result.percent, int(result.passed)] if result else ["", ""]
    for part, standing in zip(lessons, row.lessons, strict=True):
        cells.append(int(standing.is_finished))
        if part.questions:
            cells.append(standing.right if standing.outcomes else "")
    return [*cells, " | ".join(row.learner.files)]


def _miss_rows(results: Results, words: Wording) -> Iterator[list[Cell]]:
    """Long texts stand first or last, so that their columns do not push the figures from view."""
    yield [words.question, words.answered, words.wrong_at_first, words.still_wrong, "#", ""]
    for miss in results.misses:
        figures = [miss.answered, miss.wrong_at_first, miss.still_wrong]
        question = miss.question
        yield [question.words.text, *figures, question.number or "", words.name_of(miss.part)]


class _Date(str):
    """A cell that is meant to be read as a date."""


def _kept_as_text(cell: Cell, locale: str) -> Cell:
    """An apostrophe goes before what a spreadsheet would compute or convert, even in quotes."""
    if isinstance(cell, int | _Date):
        return cell
    is_formula = cell.lstrip().startswith(("=", "+", "-", "@", "＝", "＋", "－", "＠"))
    if is_formula or cell.lower() in ("true", "false") or _may_be_a_value(cell, locale):
        return f"'{cell}"
    return cell


def _may_be_a_value(text: str, locale: str) -> bool:
    """Whether it has a digit, and no word that a number, an amount or a date could not have."""
    if not any(map(str.isdecimal, text)):
        return False
    words = _LETTERS.findall(text.casefold())
    return all(len(word) <= _LONGEST_SYMBOL or word in _date_words(locale) for word in words)


@cache
def _date_words(locale: str) -> set[str]:
    """Months and weekdays, in the report's language and in English."""
    names = ["sept"]
    for each in map(Locale.parse, (locale, "en")):
        for by_width in (*each.months.values(), *each.days.values()):
            names += [*by_width["wide"].values(), *by_width["abbreviated"].values()]
    return set(_LETTERS.findall(" ".join(names).casefold()))
