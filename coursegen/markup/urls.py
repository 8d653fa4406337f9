"""Addresses as authors type them, and as browsers read them."""

import re
from unicodedata import normalize
from urllib.parse import quote, unquote

_SCHEME = re.compile(r"([A-Za-z][A-Za-z0-9+.-]*):")
# What browsers ignore in an address.
_AT_THE_ENDS = "".join(map(chr, range(0x21)))
_ANYWHERE = re.compile(r"[\t\n\r]")
_SCHEME_AND_HOST = re.compile(r"(?:.*?://[^/?#\s]*)?", re.DOTALL)
_LONE_PERCENT = re.compile(r"%(?![0-9A-Fa-f]{2})")


def split_url(typed: str) -> tuple[str, str]:
    """The scheme as a browser would read it, and the address to write."""
    url = _ANYWHERE.sub("", typed.strip(_AT_THE_ENDS))
    if url.startswith("//"):
        url = f"https:{url}"
    if scheme := _SCHEME.match(url):
        return scheme[1].lower(), url
    return "", url


def encode_url(url: str) -> str:
    """Percent-encodes what is not encoded yet. A host stays in its own script."""
    head = _SCHEME_AND_HOST.match(url)
    assert head
    rest = _LONE_PERCENT.sub("%25", url[head.end() :])
    return head[0] + quote(rest, safe="%/:?#@!$&'()*+,;=~")


def split_local(url: str) -> tuple[str, str]:
    """The path and the anchor of an address with no scheme, decoded."""
    address, _, anchor = url.partition("#")
    path = address.partition("?")[0]
    return normalize("NFC", unquote(path)), normalize("NFC", unquote(anchor))
