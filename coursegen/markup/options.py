"""Options after a fence's language or a block's title, as in `run title="A name" files=a,b`."""

import re

_OPTION = re.compile(r"""([\w-]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S*)))?""")


def parse_options(typed: str) -> dict[str, str]:
    """An option with no value has an empty one."""
    options = {}
    for name, double_quoted, single_quoted, bare in _OPTION.findall(typed):
        options[name] = (double_quoted or single_quoted or bare).rstrip(",")
    return options
