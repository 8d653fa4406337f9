"""The elements of Moodle XML."""

import re
from base64 import b64encode
from collections.abc import Iterable
from typing import NamedTuple

FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class RichText(NamedTuple):
    """HTML, with the files that it shows by their names."""

    html: str
    files: dict[str, bytes]


def question_element(kind: str, children: Iterable[str]) -> str:
    return "\n  ".join([f'<question type="{kind}">', *children]) + "\n</question>\n"


def setting(tag: str, value: str | int) -> str:
    return f"<{tag}>{_character_data(str(value))}</{tag}>"


def plain(tag: str, text: str, attributes: str = "", more: str = "") -> str:
    """`more` follows the text inside the element."""
    return f"<{tag}{attributes}>{setting('text', text)}{more}</{tag}>"


def rich(tag: str, text: RichText, attributes: str = "", more: str = "") -> str:
    """Likewise. Each text has its own copy of a file, since Moodle keeps them apart."""
    files = [
        f'<file name="{name}" path="/" encoding="base64">{b64encode(content).decode()}</file>'
        for name, content in text.files.items()
    ]
    return plain(tag, text.html, f'{attributes} format="html"', "".join(files) + more)


def _character_data(text: str) -> str:
    """Not with entities: Moodle's parser drops the spaces between two of them."""
    text = FORBIDDEN.sub("\ufffd", text)
    if re.search("[<&>]", text):
        return "<![CDATA[" + text.replace("]]>", "]]]]><![CDATA[>") + "]]>"
    return text
