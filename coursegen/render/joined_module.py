"""Puts small modules into the one that starts them. Compressed together, they weigh less."""

import re
from collections.abc import Callable

_STARTED = re.compile(r'^import "\./([\w-]+\.js)";$', re.MULTILINE)
_IMPORT = re.compile(r'^import \{([^}]*)\} from ("[^"]+");$', re.MULTILINE)


def joined_module(entry: str, read: Callable[[str], str | None]) -> str:
    """Takes in each module beside `entry` that it imports for its effect alone, as a block.

    Those may import only by name, and nothing else may import them. `read` gives one's text, or
    None if it is to stay a file of its own.
    """
    imports: dict[str, str] = {}

    def as_block(statement: re.Match[str]) -> str:
        text = read(statement[1])
        if text is None:
            return statement[0]
        for names, source in _IMPORT.findall(text):
            imports.update(dict.fromkeys(re.findall(r"[\w$]+", names), source))
        return f"{{\n{_IMPORT.sub('', text)}}}"

    body = _STARTED.sub(as_block, entry)
    head = [f"import {{ {name} }} from {source};" for name, source in imports.items()]
    return "\n".join([*head, body])
