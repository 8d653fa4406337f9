"""The output that makes a whole book.

The theme renders each document as HTML, which is parsed. What a book cannot hold is substituted,
the tree is made valid, links are joined across the documents, and each is written as XML.
"""

import os
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import NamedTuple
from uuid import NAMESPACE_URL, uuid5
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from coursegen.markup.nodes import HEADING_TAGS
from coursegen.model.codes import Code
from coursegen.model.compiled import Asset, Summary
from coursegen.model.diagnostic import Diagnostic, UsageError
from coursegen.model.math_font import FAMILY, FONT, LICENCE
from coursegen.model.site import Language
from coursegen.render.jobs import Files, Job
from coursegen.render.page import Page
from coursegen.render.planner import Planner
from coursegen.render.renderer import Renderer
from coursegen.targets.book import Book, book_job
from coursegen.targets.epub import xhtml
from coursegen.targets.epub.cover import set_title
from coursegen.targets.epub.documents import documents
from coursegen.targets.epub.links import join_documents
from coursegen.targets.epub.package import Publication, packaged
from coursegen.targets.epub.pictures import Pictures, is_picture
from coursegen.targets.epub.styles import plain_stylesheet
from coursegen.targets.epub.substitutes import Substitutes
from coursegen.targets.epub.tree import as_xml, has_math, make, parse, text_of

_COVER_ANCHOR = "cg-cover"
_STYLES = "style.css"
_FORMULA_STYLES = "formulas.css"
_LAST_SECOND = 253_402_300_799  # of the year 9999


class _Inputs(NamedTuple):
    """What the job needs besides the course's units."""

    assets: list[Asset]
    modified: datetime | None


def plan(planner: Planner) -> Iterator[Job]:
    [edition] = planner.editions
    summaries = planner.summaries(edition)
    planner.notes += filter(None, map(_note_of_left_out, summaries))
    assets = [asset for summary in summaries for asset in summary.assets]
    yield replace(book_job("volume", planner, edition), data=_Inputs(assets, _stated_date()))


def render(renderer: Renderer, job: Job) -> Files:
    inputs: _Inputs = job.data
    page = renderer.page(job, "book.html", is_indexed=False)
    book = Book(page, job, layer="print", course_anchor=_COVER_ANCHOR)
    preview = renderer.context.identity.previews.get(job.course)
    assets = [*inputs.assets, *filter(None, [preview])]
    pictures = Pictures(renderer, assets, _rendered(page, "drawing.css"))
    bodies = _bodies(page, book, pictures, preview)
    cover = _cover(page, pictures, preview)

    about = _publication(page, cover, inputs.modified)
    files = {name: _document(body, about.language, about.title) for name, body in bodies.items()}
    files |= pictures.files
    files[_STYLES] = _stylesheet(page).encode()
    if any(map(has_math, bodies.values())):
        files |= _formula_files(renderer)
    yield from packaged(about, bodies, files).items()


def _stated_date() -> datetime | None:
    typed = os.environ.get("SOURCE_DATE_EPOCH", "")
    if not typed:
        return None
    if not typed.isdecimal() or len(typed) > len(str(_LAST_SECOND)) or int(typed) > _LAST_SECOND:
        raise UsageError(f"SOURCE_DATE_EPOCH is '{typed}'. It must be the seconds since 1970.")
    return datetime.fromtimestamp(int(typed), UTC)


def _note_of_left_out(summary: Summary) -> Diagnostic | None:
    files = [asset for asset in summary.assets if asset.path not in (FONT.path, LICENCE.path)]
    left_out = [asset.name for asset in files if not is_picture(asset)]
    left_out += [f"what comes from {host}" for host in summary.remote_hosts]
    if not left_out:
        return None
    message = f"The book cannot hold {', '.join(left_out)}. It says so in their place."
    hint = "Keep pictures in the course. With baseUrl set, the book links to the site for the rest."
    return Diagnostic(summary.path, 1, "note", Code.NOT_IN_BOOK, message, hint=hint)


def _rendered(page: Page, name: str, **variables: object) -> str:
    return page.renderer.render_template(f"epub/{name}", page.variables | variables)


def _bodies(
    page: Page, book: Book, pictures: Pictures, preview: Asset | None
) -> dict[str, Element]:
    base_url = page.renderer.context.settings.base_url
    bodies = {}
    for document in documents(page, book, preview.path if preview else ""):
        body = parse(document.html)
        Substitutes(pictures, page, online=base_url and base_url + document.url).apply(body)
        xhtml.make_valid(body)
        bodies[document.name] = body
    join_documents(bodies, base_url)
    return bodies


def _cover(page: Page, pictures: Pictures, preview: Asset | None) -> str:
    if preview:
        return pictures.from_asset(preview)
    title = set_title(page.variables["course"].title.text)
    return pictures.from_drawing(parse(_rendered(page, "cover.svg", title=title))[0])


def _document(body: Element, language: Language, course_title: str) -> bytes:
    headings = (text_of(each) for each in body.iter() if each.tag in HEADING_TAGS)
    title = next(filter(None, headings), course_title)
    sheets = [_STYLES]
    if has_math(body):
        sheets.insert(0, _FORMULA_STYLES)
    links = [make("link", {"rel": "stylesheet", "href": sheet}) for sheet in sheets]
    head = make("head", {}, [make("title", {}, [title]), *links])
    # Some reading systems move the body into a page of their own.
    body.attrib = {"lang": language.tag, "xml:lang": language.tag, "dir": language.dir}
    namespaces = {"xmlns": xhtml.NAMESPACE, "xmlns:epub": "http://www.idpf.org/2007/ops"}
    return as_xml(make("html", namespaces | body.attrib, [head, body]), "<!DOCTYPE html>\n")


def _stylesheet(page: Page) -> str:
    return _rendered(page, _STYLES, numbering=page.renderer.strings(page.lang).numbering)


def _formula_files(renderer: Renderer) -> dict[str, bytes]:
    """The site's own styles for formulas, and their font with its licence."""
    files = {}
    for asset in (FONT, LICENCE):
        assert asset.recipe
        files[f"fonts/{asset.name}"] = renderer.store.assets.product("", "", asset.recipe).content
    face = f'@font-face{{font-family:"{FAMILY}";src:url("fonts/{FONT.name}")}}\n'
    styles = plain_stylesheet(renderer.sources.stylesheets[_FORMULA_STYLES])
    return files | {_FORMULA_STYLES: (face + styles).encode()}


def _publication(page: Page, cover: str, modified: datetime | None) -> Publication:
    course, site = page.variables["course"], page.variables["site"]
    shown = {entry.content_lang.tag for entry in course.by_id.values()}
    # It outlasts edits, so that a reading system takes a new export for the same book.
    name = f"{site.base_url or course.title.text} {course.path}"
    return Publication(
        identifier=uuid5(NAMESPACE_URL, name).urn,
        title=course.title.text,
        language=site.lang,
        other_languages=sorted(shown - {site.lang.tag}),
        description=str(course.description or ""),
        authors=list(map(str, course.authors)),
        translators=list(map(str, course.translators)),
        publisher=site.title.text if page.renderer.context.settings.title else "",
        licence=course.license or site.license,
        source=site.base_url and site.base_url + course.url,
        cover=cover,
        modified=modified,
    )
