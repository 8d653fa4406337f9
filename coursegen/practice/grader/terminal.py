"""The input and output of one run."""

import builtins
import io
import sys
from contextlib import suppress

from .errors import NO_INPUT
from .output import Output, open_stream


class Terminal:
    """Takes over the standard streams, which `clean_slate` puts back."""

    def __init__(self, stdin: str) -> None:
        self._stdout = open_stream("stdout")
        self._stderr = open_stream("stderr")
        sys.stdin = io.TextIOWrapper(io.BytesIO(stdin.encode(errors="replace")), "utf-8")
        sys.stdout = self._stdout
        sys.stderr = self._stderr
        vars(builtins).update(input=self.input, exit=sys.exit, quit=sys.exit)

    def flush(self) -> None:
        for stream in (self._stdout, self._stderr):
            with suppress(ValueError):  # the program closed it
                stream.flush()

    def input(self, prompt: object = "") -> str:
        """Shows the prompt and the line as a terminal would, but neither counts as printed."""
        line = sys.stdin.readline()
        answer = line.removesuffix("\n")
        if sys.stdout is self._stdout:
            self.flush()
            Output.current.send("stdout", f"{prompt}{answer}\n")
        else:
            # A test is capturing the output, and expects what Python itself writes.
            sys.stdout.write(f"{prompt}")
        if not line:
            raise EOFError(NO_INPUT)
        return answer
