"""References in a fragment: what depends on the page that shows it.

A reference is a kind and a value between two NUL characters, which no content can hold.
"""

MARK = "\0"

ASSET = "a"  # a path in the output; becomes a URL
LINK = "l"  # an index into the lesson's links; becomes an href attribute, or nothing if the link is broken
ID_PREFIX = "i"  # precedes each id, so that one page can hold many lessons
STRING = "s"  # a language and a kind of callout, as in `ar:tip`; becomes its default title
QUESTION = "q"  # an index into the questions that the body places
RUN = "r"  # an index into the lesson's run blocks


def reference(kind: str, value: str | int = "") -> str:
    return f"{MARK}{kind}{value}{MARK}"


def _(message: str) -> str:
    """Marks an interface string for extraction; it is translated when a page is rendered."""
    return message


CALLOUT_TITLES = {
    "note": _("Note"),
    "tip": _("Tip"),
    "mistake": _("Common mistake"),
    "why": _("Why it matters"),
    "warning": _("Warning"),
    "important": _("Important"),
    "caution": _("Caution"),
    "solution": _("Solution"),
    "instructor": _("For instructors"),
}
