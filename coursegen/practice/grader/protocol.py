"""What the grader is asked, and what it answers.

The theme's `js/practice/protocol.d.ts` is the other side.
"""

from typing import NotRequired, TypedDict


class Check(TypedDict):
    """One of an exercise's tests."""

    id: str
    test: str  # for SQL, the solution
    stdin: NotRequired[str]
    prints: NotRequired[str]
    case: NotRequired[str]  # a test in the test file: `test_sum` or `SumTest.test_empty`


class Replay(TypedDict):
    """An earlier run block."""

    code: str
    fails: bool  # its error is expected, and stops nothing else


class Request(TypedDict):
    """A program to run, with the checks to make afterwards."""

    language: str
    code: str
    replays: list[Replay]  # run first, in silence
    checks: list[Check]
    helpers: dict[str, str]  # the text of each Python file in the working folder, by its name
    testFile: str  # one of those, or empty
    module: str  # the name by which that file imports the code
    isBlock: bool  # its last expression is shown
    orderMatters: bool
    stdin: str  # the learner's own, which is not used if a check states any
    outputLimit: int


class Verdict(TypedDict):
    """How one check went. All but the first four are for one that failed."""

    id: str
    passed: bool
    message: str  # an assertion's message, or an exception
    reason: str  # a word that the page puts in the learner's language
    line: NotRequired[int]  # of the exception, in the learner's code
    stdin: NotRequired[str]
    expected: NotRequired[str]
    printed: NotRequired[str]


class Table(TypedDict):
    """A table's first rows, as text."""

    columns: list[str]
    rows: list[list[str | None]]
    total: NotRequired[int]  # how many rows a query gave in all
    note: NotRequired[str]  # what a Python table says of itself


class Result(TypedDict, total=False):
    """How a program ended. Only `checks` is always there."""

    error: str
    line: int  # of the error, in the learner's code
    missing: str  # a module that could not be imported
    needsInput: bool
    isSpent: bool  # the next program needs a new interpreter
    checks: list[Verdict]
    table: Table
    hasWideIntegers: bool  # on CPython: numpy gave some that may overflow in the browser
