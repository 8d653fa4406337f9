"""References in a fragment: what depends on the page that shows it.

A reference is a kind and a value between two NUL characters, which no content can hold.
"""

MARK = "\0"

ASSET = "a"  # a path in the output; becomes a URL
LINK = "l"  # an index into the unit's links; becomes an href attribute, or nothing if it is broken
HOST_LINK = "h"  # a URL from the host's root; likewise, where the target has a host
SIZES = "s"  # `sizes`, then each `path width`, between semicolons; becomes that and `srcset`
DEFAULT_TRACK = "d"  # a language's code; becomes `default` on that language's pages
ID_PREFIX = "i"  # precedes each id, so that one page can hold many lessons
COMPONENT = "c"  # an index into the unit's components; becomes what its template renders
EQUATION = "e"  # an index into the unit's cited equations; becomes that one's number

WHOLE_ATTRIBUTES = {LINK: "href", HOST_LINK: "href", SIZES: "srcset", DEFAULT_TRACK: "default"}


def reference(kind: str, value: str | int = "") -> str:
    """What stands in a fragment until it is filled in."""
    return f"{MARK}{kind}{value}{MARK}"
