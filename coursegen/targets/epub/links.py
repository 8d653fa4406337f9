"""Links in a book. Templates link to an id, as on one long page; here it gets its document."""

import re
from collections.abc import Mapping
from urllib.parse import unquote, urljoin, urlsplit
from xml.etree.ElementTree import Element

from coursegen.markup.urls import encode_url
from coursegen.model.digest import digest
from coursegen.targets.epub.tree import append, make, text_of

_PLAIN_ID = re.compile(r"[A-Za-z][\w.-]*", re.ASCII)
_UNIT_ANCHOR = re.compile(r"cg-\d+")
_ID_LISTS = ("aria-labelledby", "aria-describedby")
_LABEL = r"[a-z0-9]([a-z0-9-]*[a-z0-9])?"
_OCTET = r"(25[0-5]|2[0-4]\d|1?\d?\d)"
_HOST = re.compile(rf"(({_LABEL}\.)*(?=[a-z]){_LABEL}\.?|{_OCTET}(\.{_OCTET}){{3}})(:\d{{1,5}})?")
_SCHEMES_WITH_A_HOST = ("http", "https", "ftp")
_OTHER_SCHEMES = ("mailto", "tel", "sms", "geo", "news", "xmpp")


def join_documents(bodies: Mapping[str, Element], base_url: str) -> None:
    """`bodies` are by file name, in reading order. A link that leads nowhere stays as text."""
    places: dict[str, str] = {}
    for name, body in bodies.items():
        _settle_ids(name, body, places)
    for body in bodies.values():
        for link in body.iter("a"):
            if "href" in link.attrib:
                _settle_link(link, places, base_url)
            if "href" not in link.attrib:
                link.attrib.pop("role", None)


def _settle_ids(name: str, body: Element, places: dict[str, str]) -> None:
    """An answer may repeat a question's words, and their ids. Links lead to the first."""
    own = set()
    for element in body.iter():
        typed = element.attrib.pop("id", None)
        if typed and typed not in places:
            element.set("id", _plain(typed))
            places[typed] = f"{name}#{_plain(typed)}"
            own.add(typed)
    for element in body.iter():
        for attribute in _ID_LISTS:
            ids = [
                _plain(each) for each in element.attrib.pop(attribute, "").split() if each in own
            ]
            if ids:
                element.set(attribute, " ".join(ids))


def _plain(typed: str) -> str:
    """Reading systems disagree on how an id in another script is spelt in a link."""
    if _PLAIN_ID.fullmatch(typed):
        return typed
    return f"id-{digest(typed.encode())[:12]}"


def _settle_link(link: Element, places: dict[str, str], base_url: str) -> None:
    typed = link.attrib.pop("href")
    if typed.startswith("#"):
        address = _place_of(typed[1:], places)
    elif typed.startswith(("/", "./")):
        address = base_url and _strict_address(urljoin(base_url, typed))
    else:
        address = _strict_address(typed)
        if not address and unquote(typed) not in text_of(link):
            append(link, make("bdi", {"dir": "ltr"}, [f" <{unquote(typed)}>"]))
    if address:
        link.set("href", address)


def _place_of(anchor: str, places: dict[str, str]) -> str:
    """A lesson's start stands in for a place in it that only the site has."""
    candidates = [anchor, unquote(anchor), *_UNIT_ANCHOR.findall(anchor)[:1]]
    return next((places[each] for each in candidates if each in places), "")


def _strict_address(typed: str) -> str:
    """In ASCII, as a book needs it. Empty if it cannot be."""
    try:
        parts = urlsplit(typed)
        host = parts.netloc.lower().encode("idna").decode()
    except ValueError:
        return ""
    if parts.scheme in _SCHEMES_WITH_A_HOST:
        is_valid = bool(_HOST.fullmatch(host))
    else:
        is_valid = parts.scheme in _OTHER_SCHEMES and bool(parts.path) and not host
    if not is_valid:
        return ""
    fragment = parts.fragment.replace("#", "%23")
    return encode_url(parts._replace(netloc=host, fragment=fragment).geturl())
