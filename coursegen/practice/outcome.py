"""How a trial ended, if it gave no `Result`."""

from typing import NamedTuple

from coursegen.practice.grader.protocol import Result


class Aborted(NamedTuple):
    """The program ran out of time, or crashed."""

    reason: str


class NotRun(NamedTuple):
    """Nothing is known of the program, because it could not be run here."""

    reason: str
    hint: str
    is_fixable: bool = True  # by the teacher


Outcome = Result | Aborted | NotRun
