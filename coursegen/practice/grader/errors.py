"""Words an exception for the learner: its message, and the line of their code that it came from."""

import os
import re
import traceback

MESSAGE_LIMIT = 4000
MAIN = "main.py"
NO_INPUT = "EOF when reading a line"

_REPLAY = re.compile(r"block-\d+\.py")


def replay_name(number: int) -> str:
    """What a traceback calls an earlier run block."""
    return f"block-{number}.py"


class ErrorReader:
    """Reads the errors of one run. Its folder must still be there, for the text of the lines."""

    def __init__(self, folder: str, own_file: str) -> None:
        self._folder = folder
        self._own_file = own_file

    def is_syntax_error(self, error: BaseException | None) -> bool:
        """Whether none of the learner's code could run."""
        return isinstance(error, SyntaxError) and error.filename == self._own_file

    def line(self, error: BaseException) -> int:
        """The line of the learner's code that was reached last, or 0."""
        if isinstance(error, SyntaxError) and self.is_syntax_error(error):
            return error.lineno or 0
        reached = 0
        for frame, line in traceback.walk_tb(error.__traceback__):
            if frame.f_code.co_filename == self._own_file:
                reached = line
        return reached

    def message(self, error: BaseException) -> str:
        """Of an assertion, only the words."""
        text = "".join(traceback.format_exception_only(error)).strip()
        if isinstance(error, AssertionError):
            text = text.removeprefix("AssertionError").removeprefix(": ")
        return self._without_folder(text)[:MESSAGE_LIMIT]

    def traceback(self, error: BaseException) -> str:
        """With only the program's own frames, in the error and in those that led to it."""
        report = traceback.TracebackException.from_exception(error)
        due = [report]
        while due:
            part = due.pop()
            part.stack[:] = [frame for frame in part.stack if self._is_own(frame.filename)]
            grouped = getattr(part, "exceptions", None) or []
            due += filter(None, [part.__cause__, part.__context__, *grouped])
        text = "".join(part[:MESSAGE_LIMIT] for part in report.format())
        return self._without_folder(text).rstrip()[-2 * MESSAGE_LIMIT :]

    def _is_own(self, file: str) -> bool:
        return file == MAIN or file.startswith(self._folder) or bool(_REPLAY.fullmatch(file))

    def _without_folder(self, text: str) -> str:
        return text.replace(self._folder + os.sep, "")


def is_out_of_input(error: BaseException | None) -> bool:
    """Whether `input()` found no more lines."""
    return isinstance(error, EOFError) and error.args == (NO_INPUT,)


def missing_module(error: BaseException | None) -> str:
    """A library may wrap the failed import of an optional dependency in an error of its own."""
    if error is not None and isinstance(error.__context__, ModuleNotFoundError):
        error = error.__context__
    if isinstance(error, ModuleNotFoundError) and error.name and "." not in error.name:
        return error.name
    return ""
