"""What the grader is asked, and what it answers.

The theme's `js/practice/protocol.d.ts` is the other side.
"""

from typing import TypedDict


class Check(TypedDict):
    """One of an exercise's tests."""

    id: str
    test: str


class Request(TypedDict):
    """A program to run, with the checks to make afterwards."""

    language: str
    code: str
    replays: list[str]  # run first, in silence
    checks: list[Check]  # for SQL, the test is the solution
    helpers: list[str]  # the text of the Python files in the working folder
    orderMatters: bool
    stdin: str
    outputLimit: int


class Verdict(TypedDict):
    """How one check went."""

    id: str
    passed: bool
    message: str  # an assertion's message, or an exception
    reason: str  # a word that the page puts in the learner's language


class Table(TypedDict):
    """A query's first rows, as text, and how many there were in all."""

    columns: list[str]
    rows: list[list[str | None]]
    total: int


class Result(TypedDict, total=False):
    """How a program ended. Only `checks` is always there."""

    error: str
    line: int  # of the error, in the learner's code
    missing: str  # a module that could not be imported
    needsInput: bool
    checks: list[Verdict]
    table: Table
