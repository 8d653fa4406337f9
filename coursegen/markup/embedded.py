"""Pictures inside `data:` addresses, as when a photo is pasted into a drawing."""

import binascii
import re
from urllib.parse import unquote_to_bytes

_ADDRESS = r"(?ai)(data:image/([\w+.-]++)[\w;=-]{0,60};base64,)([\w+/=%\s]++)"


def without_places(text: str) -> str:
    """An address, or a style, in which no picture says where it was taken."""
    if "data:" not in text.lower():
        return text
    return re.sub(_ADDRESS, _address_without_place, text)


def _address_without_place(address: re.Match[str]) -> str:
    from coursegen.assets.places import without_place

    head, kind, payload = address.groups()
    try:
        # A browser needs no padding, and more than is needed does no harm here.
        content = binascii.a2b_base64(unquote_to_bytes(payload) + b"==")
    except binascii.Error:
        return address[0]
    if kind.lower() == "svg+xml":
        drawing = content.decode("latin-1").replace("&#10;", "\n")
        blanked = without_places(drawing).encode("latin-1")
    else:
        blanked = without_place(content)
    if blanked == content:
        return address[0]
    return head + binascii.b2a_base64(blanked, newline=False).decode()
