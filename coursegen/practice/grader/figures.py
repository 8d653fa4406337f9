"""A Matplotlib backend that sends figures to the run's output."""

from base64 import b64encode
from importlib import import_module
from io import BytesIO

from .output import Output

FigureCanvas = import_module("matplotlib.backends.backend_agg").FigureCanvasAgg


def show(*_: object, **__: object) -> None:
    """What `pyplot.show()` calls: sends each open figure as a PNG, and closes it."""
    pyplot = import_module("matplotlib.pyplot")
    try:
        for number in pyplot.get_fignums():
            image = BytesIO()
            pyplot.figure(number).savefig(image, format="png", bbox_inches="tight")
            Output.current.send("figure", b64encode(image.getvalue()).decode())
    finally:
        pyplot.close("all")
