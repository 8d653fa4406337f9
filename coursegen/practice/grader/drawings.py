"""Python's `turtle` needs a desktop. In the browser, the package basthon-turtle draws as SVG."""

import sys
from base64 import b64encode
from html import escape
from importlib import import_module
from typing import Any

from .output import Output


def start() -> None:
    """Has `import turtle` give a new, blank screen."""
    for name in list(sys.modules):
        if name.startswith("basthon.turtle"):
            del sys.modules[name]
    turtle = import_module("basthon.turtle")
    turtle.Screen().animation("off")
    write = turtle.Turtle.write

    def write_as_text(pen: object, arg: object, *rest: Any, **named: Any) -> None:
        # The package puts it in the SVG as it is.
        write(pen, escape(str(arg)), *rest, **named)

    turtle.Turtle.write = write_as_text
    # Most programs end with this, and the package would warn that it has no window to close.
    turtle.Screen.exitonclick = lambda screen: None
    sys.modules["turtle"] = turtle


def show() -> None:
    """Sends what the turtles have drawn, if there are any."""
    screen = import_module("basthon.turtle").Screen()
    if screen.turtles():
        screen.show_scene()
        Output.current.send("drawing", b64encode(screen.svg().encode()).decode())
