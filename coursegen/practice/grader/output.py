"""What a program prints, passed on a line at a time, up to a limit."""

import io
from collections.abc import Callable

# A line costs a message and a row on screen, however short it is.
_LINE_COST = 20
_FIGURE_COST = 100 * _LINE_COST
_MOST_COMPARED = 1_000_000  # characters


class Output:
    """Emits `stdout`, `stderr`, `table` (JSON), `figure` (a PNG in base 64), `drawing` (an SVG,
    likewise) and, once, `truncated`.
    """

    current: "Output"

    def __init__(self, emit: Callable[[str, str], object], limit: int) -> None:
        self._emit = emit
        self._room = limit
        self._printed = io.StringIO()
        self.is_muted = False
        Output.current = self

    def write(self, kind: str, text: str) -> None:
        """What the program itself writes to a stream. It is kept for checks, even when muted."""
        if kind == "stdout" and self._printed.tell() < _MOST_COMPARED:
            self._printed.write(text)
        self.send(kind, text)

    def take_printed(self) -> str:
        """All that the program has printed since this was last asked."""
        printed = self._printed.getvalue()
        self._printed = io.StringIO()
        return printed

    def send(self, kind: str, text: str) -> None:
        """Passes on as much as there is room for."""
        if self.is_muted or self._room <= 0 or not text:
            return
        if kind in ("figure", "drawing", "table"):
            self._emit(kind, text)
            self._room -= _FIGURE_COST
        else:
            self._emit(kind, text[: self._room])
            self._room -= len(text) + _LINE_COST
        if self._room <= 0:
            self._emit("truncated", "")


class _Sink(io.RawIOBase):
    def __init__(self, kind: str) -> None:
        self._kind = kind
        self.name = f"<{kind}>"

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:  # type: ignore[override]
        Output.current.write(self._kind, bytes(data).decode(errors="replace"))
        return len(data)


def open_stream(kind: str) -> io.TextIOWrapper:
    """It writes to whichever run is current, since a library may keep it from an earlier one."""
    return io.TextIOWrapper(
        _Sink(kind), "utf-8", "backslashreplace", newline="\n", line_buffering=True
    )
