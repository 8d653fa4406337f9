"""imsmanifest.xml. The whole course is one SCO, so that it has one status and one score."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from coursegen.model.catalogue import Edition
from coursegen.model.digest import digest_of
from coursegen.model.paths import to_url
from coursegen.render.jobs import Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer

MANIFEST = "imsmanifest.xml"
IDENTIFIER_PREFIX = "coursegen-"
_TITLE_LENGTH = 200
_NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")
_NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}


def plan(planner: Planner) -> Iterator[Job]:
    for edition in planner.editions:
        yield Job("manifest", edition.lang, edition.id, data=list(planner.files))


def render(renderer: Renderer, job: Job) -> Files:
    yield MANIFEST, _manifest(renderer.course(job).edition, job.data)


def _manifest(edition: Edition, paths: list[str]) -> bytes:
    # The identifiers outlast edits, so that an LMS takes a new export for an update and keeps
    # learners' records.
    root = Element(
        "manifest",
        _NAMESPACES,
        identifier=IDENTIFIER_PREFIX + digest_of(edition.id, edition.lang)[:16],
    )
    metadata = SubElement(root, "metadata")
    SubElement(metadata, "schema").text = "ADL SCORM"
    SubElement(metadata, "schemaversion").text = "1.2"

    title = _NOT_IN_XML.sub(" ", edition.title.text)[:_TITLE_LENGTH]
    organization = SubElement(
        SubElement(root, "organizations", default="outline"), "organization", identifier="outline"
    )
    SubElement(organization, "title").text = title
    item = SubElement(organization, "item", identifier="course", identifierref="player")
    SubElement(item, "title").text = title
    # No masteryscore: given one, Moodle turns a low score into `failed`, which ends the attempt.

    attributes = {
        "identifier": "player",
        "type": "webcontent",
        "adlcp:scormtype": "sco",
        "href": "index.html",
    }
    resource = SubElement(SubElement(root, "resources"), "resource", attributes)
    for path in paths:
        SubElement(resource, "file", href=to_url(path))
    indent(root)
    return bytes(tostring(root, "UTF-8", xml_declaration=True)) + b"\n"
