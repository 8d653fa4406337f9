"""The files that describe a book to a reading system: what it is, and what it holds."""

import posixpath
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime, timedelta
from itertools import count
from typing import NamedTuple
from xml.etree.ElementTree import Element, indent

from coursegen.model.digest import digest_of
from coursegen.model.site import Language
from coursegen.targets.epub.tree import as_xml, has_math, make, text_of

FOLDER = "EPUB/"
PACKAGE = f"{FOLDER}coursegen.opf"  # its name marks a book that an export may replace
CONTENTS = "contents.xhtml"
_OLD_CONTENTS = "toc.ncx"

_MEDIA_TYPES = {
    ".css": "text/css",
    ".gif": "image/gif",
    ".jpg": "image/jpeg",
    ".ncx": "application/x-dtbncx+xml",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
    ".woff2": "font/woff2",
    ".xhtml": "application/xhtml+xml",
}
_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)
_SECONDS_IN_A_YEAR = 365 * 24 * 3600


class Publication(NamedTuple):
    """What a library's catalogue would say of a book."""

    identifier: str
    title: str
    language: Language
    other_languages: list[str]  # the tags of lessons that are not translated
    description: str
    authors: list[str]
    translators: list[str]
    publisher: str
    licence: str
    source: str  # the course's address on the web
    cover: str  # the path of a picture
    modified: datetime | None


def packaged(
    about: Publication, bodies: Mapping[str, Element], files: Mapping[str, bytes]
) -> dict[str, bytes]:
    """All of the archive. `bodies` are those of the documents among `files`, in reading order."""
    files = {**files, _OLD_CONTENTS: _old_contents(about, bodies[CONTENTS])}
    archive = {FOLDER + path: content for path, content in files.items()}
    archive[PACKAGE] = _package(about, bodies, files)
    archive["META-INF/container.xml"] = _container()
    archive["mimetype"] = b"application/epub+zip"
    return archive


def _container() -> bytes:
    package = {"full-path": PACKAGE, "media-type": "application/oebps-package+xml"}
    attributes = {"xmlns": "urn:oasis:names:tc:opendocument:xmlns:container", "version": "1.0"}
    files = make("rootfiles", {}, [make("rootfile", package)])
    return _indented(make("container", attributes, [files]))


def _package(about: Publication, bodies: Mapping[str, Element], files: dict[str, bytes]) -> bytes:
    modified = about.modified or _date_from_content(about, files)
    facts = [
        *_description(about),
        _meta("dcterms:modified", modified.strftime("%Y-%m-%dT%H:%M:%SZ")),
        *_accessibility(list(bodies.values())),
        make("meta", {"name": "cover", "content": _item_id(about.cover)}),  # for EPUB 2 readers
    ]
    items = [_item(path, about, bodies) for path in sorted(files)]
    order = [make("itemref", {"idref": _item_id(path)}) for path in bodies]
    spine = {"toc": _item_id(_OLD_CONTENTS), "page-progression-direction": about.language.dir}
    attributes = {
        "xmlns": "http://www.idpf.org/2007/opf",
        "version": "3.0",
        "unique-identifier": "identifier",
        "xml:lang": about.language.tag,
        "dir": about.language.dir,
    }
    parts = [
        make("metadata", {"xmlns:dc": "http://purl.org/dc/elements/1.1/"}, facts),
        make("manifest", {}, items),
        make("spine", spine, order),
    ]
    return _indented(make("package", attributes, parts))


def _date_from_content(about: Publication, files: dict[str, bytes]) -> datetime:
    """Reading systems tell revisions apart by this date, so it changes with the content."""
    number = int(digest_of(about, sorted(files.items())), 16)
    return _UNDATED + timedelta(seconds=number % _SECONDS_IN_A_YEAR)


def _description(about: Publication) -> Iterator[Element]:
    yield make("dc:identifier", {"id": "identifier"}, [about.identifier])
    facts = [
        ("title", about.title),
        *(("language", tag) for tag in (about.language.tag, *about.other_languages)),
        ("description", about.description),
        ("publisher", about.publisher),
        ("rights", about.licence),
        ("source", about.source),
    ]
    yield from (make(f"dc:{name}", {}, [text]) for name, text in facts if text.strip())
    yield from _people("dc:creator", "aut", about.authors)
    yield from _people("dc:contributor", "trl", about.translators)


def _people(tag: str, role: str, names: list[str]) -> Iterator[Element]:
    for number, name in enumerate(filter(str.strip, names), 1):
        yield make(tag, {"id": f"{role}-{number}"}, [name])
        refinement = {"refines": f"#{role}-{number}", "property": "role", "scheme": "marc:relators"}
        yield make("meta", refinement, [role])


def _accessibility(bodies: list[Element]) -> Iterator[Element]:
    """Claims only what the book can be seen to have."""
    images = [image for body in bodies for image in body.iter("img")]
    is_all_described = all(image.get("alt") for image in images)
    modes = ["textual"]
    features = ["tableOfContents", "structuralNavigation", "readingOrder"]
    features.append("displayTransformability")
    hazard = "none"
    if images:
        modes.append("visual")
    if images and is_all_described:
        features.append("alternativeText")
    if any(map(has_math, bodies)):
        features.append("MathML")
    if any(image.get("src", "").endswith(".gif") for image in images):
        hazard = "unknown"  # an animation may flash
    yield from (_meta("schema:accessMode", mode) for mode in modes)
    yield _meta("schema:accessModeSufficient", ",".join(modes))
    if images and is_all_described:
        yield _meta("schema:accessModeSufficient", "textual")
    yield from (_meta("schema:accessibilityFeature", feature) for feature in features)
    yield _meta("schema:accessibilityHazard", hazard)


def _meta(name: str, value: str) -> Element:
    return make("meta", {"property": name}, [value])


def _item(path: str, about: Publication, bodies: Mapping[str, Element]) -> Element:
    media_type = _MEDIA_TYPES[posixpath.splitext(path)[1]]
    item = make("item", {"id": _item_id(path), "href": path, "media-type": media_type})
    if path == CONTENTS:
        item.set("properties", "nav")
    elif path == about.cover:
        item.set("properties", "cover-image")
    elif path in bodies and has_math(bodies[path]):
        item.set("properties", "mathml")
    return item


def _item_id(path: str) -> str:
    return path.replace("/", "-")


def _old_contents(about: Publication, contents: Element) -> bytes:
    """The contents again, as EPUB 2 has them. Many e-readers in use know no other form."""
    listed = contents.find(".//nav/ol")
    assert listed is not None
    parts = [
        make("head", {}, [make("meta", {"name": "dtb:uid", "content": about.identifier})]),
        make("docTitle", {}, [make("text", {}, [about.title])]),
        make("navMap", {}, _points(listed, count(1))),
    ]
    attributes = {"xmlns": "http://www.daisy.org/z3986/2005/ncx/", "version": "2005-1"}
    return _indented(make("ncx", attributes, parts))


def _points(listed: Element, numbers: Iterator[int]) -> Iterator[Element]:
    for link, *inner_lists in listed:
        attributes = {"id": f"point-{next(numbers)}"}
        label = make("navLabel", {}, [make("text", {}, [text_of(link)])])
        target = make("content", {"src": link.attrib["href"]})
        inner = [point for each in inner_lists for point in _points(each, numbers)]
        yield make("navPoint", attributes, [label, target, *inner])


def _indented(root: Element) -> bytes:
    indent(root)
    return as_xml(root)
