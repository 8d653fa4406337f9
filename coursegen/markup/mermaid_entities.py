"""`#quot;` and `#35;`, by which a Mermaid label holds a character that would be syntax."""

import re
from collections.abc import Callable
from html import unescape
from html.entities import html5

_ENTITY = re.compile(r"#(?:(\d{1,7})|(\w+));")


def decoded(typed: str, spell: Callable[[str], str] = str) -> str:
    """With each entity's character in its place, as `spell` gives that."""

    def character(entity: re.Match[str]) -> str:
        if entity[1]:
            return spell(unescape(f"&#{entity[1]};"))
        if named := html5.get(f"{entity[2]};"):
            return spell(named)
        return entity[0]

    return _ENTITY.sub(character, typed)
