"""Points links at the new lessons, and takes along the files that pages use."""

import posixpath
import re
from html import unescape
from unicodedata import normalize
from urllib.parse import unquote, urljoin, urlsplit

from markdown_it.common.utils import unescapeAll

from coursegen.importing import report
from coursegen.importing.course import Course, Page
from coursegen.importing.intake import Intake
from coursegen.importing.markdown.headings import headings_of
from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.prose import ProseRule
from coursegen.importing.source import joined
from coursegen.model.paths import old_path

_INLINE = r"(?P<before>\]\(\s*+)(?P<address><[^<>\n]*+>|(?>(?:\\.|[^\s()\\]|\([^\s()]*+\))+))"
_DEFINITION = r"(?P<before>^[ >]*+\[(?!\^)[^\]]++\]:\s*+)(?P<address><[^<>\n]*+>|\S++)"
_TAG = r"<(?i:a|img|source|video|audio|track|iframe)\s[^<>]*+>"
_ATTRIBUTE = re.compile(
    r"""(?P<before>\s(?:href|src|srcset|poster)\s*=\s*(?P<quote>["']?))"""
    r"""(?P<address>(?<=")[^"]*|(?<=')[^']*|[^\s"'>]+)""",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(?P<path>[^?#]*)(?:\?[^#]*)?(?:#(?P<anchor>.*))?", re.DOTALL)
_ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|//")
# A page that was left out, such as a draft, or a hidden file.
_UNPUBLISHED = re.compile(r"\.(md|markdown|mdx)$|(^|/)\.[^./]", re.IGNORECASE)
_PAGE_SUFFIX = re.compile(r"\.(md|markdown|mdx|ipynb|html?)$", re.IGNORECASE)
# The old site may have such downloads, though its source does not.
_MADE_BY_A_BUILD = (".pdf", ".epub", ".zip", ".tar.gz")


class Links:
    """Of one course. `ids` are its lessons', by their pages' names."""

    def __init__(self, intake: Intake, course: Course, ids: dict[str, str]) -> None:
        self._intake = intake
        self._course = course
        self._ids = ids
        self._pages = {(page.lang, page.name): page for page in course.pages}
        self._names_by_path = {page.path: page.name for page in course.pages}
        self._anchors: dict[tuple[str, str], list[str]] = {}

    def rules(self, page: Page) -> list[ProseRule]:
        """For `rewrite_prose`."""

        def in_markdown(match: re.Match[str], at: Line) -> str | None:
            address = self._new_address(page, unescapeAll(match["address"].strip("<>")), at)
            return address and match["before"] + address

        def in_tag(tag: re.Match[str], at: Line) -> str:
            def in_attribute(match: re.Match[str]) -> str:
                address = self._new_address(page, unescape(match["address"]), at)
                return match["before"] + (address or match["address"])

            return _ATTRIBUTE.sub(in_attribute, tag[0])

        return [
            ProseRule(_INLINE, in_markdown),
            ProseRule(_DEFINITION, in_markdown),
            ProseRule(_TAG, in_tag),
        ]

    def page_named(self, name: str) -> str | None:
        """The page that a path in the old site, or among its files, leads to."""
        name = _PAGE_SUFFIX.sub("", name)
        folder = re.sub(r"(^|/)index$", "", name)
        for candidate in (name, joined(folder, "index"), joined(folder, "README"), folder):
            if candidate in self._ids:
                return candidate
            if self._course.redirects.get(candidate) in self._ids:
                return self._course.redirects[candidate]
        return None

    def _new_address(self, page: Page, typed: str, at: Line) -> str | None:
        """None to leave it as it is."""
        address = self._within_site(typed)
        if not address or _ELSEWHERE.match(address) or address in self._intake.assets:
            return None
        parts = _ADDRESS.fullmatch(address)
        assert parts
        path = normalize("NFC", unquote(parts["path"]))
        anchor = parts["anchor"] or ""
        if not path:
            return self._fragment(page.lang, page.name, anchor) or None
        if name := self._page_at(page, path):
            return self._to_lesson(page, name) + self._fragment(page.lang, name, anchor)
        if asset := self._asset_at(page, path):
            return asset + f"#{anchor}".rstrip("#")
        return self._beyond_course(page, typed, path, at)

    def _within_site(self, address: str) -> str:
        """An address in the old site, from that site's root. Any other stays as it is."""
        url = self._course.url.rstrip("/") + "/"
        for start in (url, urlsplit(url).path):
            if address.startswith(start) and not address.startswith("//"):
                return "/" + address.removeprefix(start)
        return address

    def _beyond_course(self, page: Page, typed: str, path: str, at: Line) -> str | None:
        if _ELSEWHERE.match(typed):
            return None
        old_page = self._old_page(page)
        leaves_site = joined(posixpath.dirname(old_page), path).startswith(("/", "../"))
        if path.endswith(".md") or not (leaves_site or path.endswith(_MADE_BY_A_BUILD)):
            self._intake.report.add(report.BROKEN_LINK, at, typed)
            return None
        if not _ELSEWHERE.match(self._course.url):
            self._intake.report.add(report.NO_OLD_HOST, at, typed)
            return None
        self._intake.report.add(report.OLD_HOST, at, typed)
        return urljoin(f"{self._course.url.rstrip('/')}/{old_page}", typed)

    def _old_page(self, page: Page) -> str:
        """Its address, from the old site's root."""
        pattern = self._course.old_addresses.get(page.lang, "{lesson}")
        if pattern.endswith("/"):
            return old_path(pattern, re.sub(r"(?i)(^|/)(index|readme)$", "", page.name)).lstrip("/")
        return old_path(pattern, page.name)

    def _page_at(self, page: Page, path: str) -> str | None:
        source_folder = self._course.folders.get(self._course.source_lang, "")
        for file in (_beside(page, path), joined(source_folder, self._in_folder(page, path))):
            if name := self._names_by_path.get(file):
                return name
        places = _places(page, path)
        # An address from the root may start with a language, or with what all pages' did.
        for pattern in self._course.old_addresses.values():
            start = "/" + pattern.partition("{")[0]
            if path.startswith(start):
                places.append(joined(path.removeprefix(start)))
        return next(filter(None, map(self.page_named, places)), None)

    def _to_lesson(self, page: Page, name: str) -> str:
        folder = posixpath.dirname(f"/{self._ids[page.name]}")
        return posixpath.relpath(f"/{self._ids[name]}.md", folder)

    def _asset_at(self, page: Page, path: str) -> str | None:
        if _UNPUBLISHED.search(path):
            return None
        course = self._course
        source = self._intake.source
        shared = [course.folders.get(course.source_lang, ""), *course.static_folders]
        own = course.folders.get(page.lang, shared[0])
        for place in (*_places(page, path), self._in_folder(page, path)):
            files = [joined(folder, place) for folder in (own, *shared)]
            copies = [source.read(file) for file in dict.fromkeys(files) if source.has(file)]
            if not copies:
                continue
            # Translators often copy every picture, and change a few.
            if own not in shared and source.has(files[0]) and copies[0] not in copies[1:]:
                place = f"{page.lang}/{place}"
            return self._intake.add_asset(place, copies[0])
        return None

    def _in_folder(self, page: Page, path: str) -> str:
        """Where a path leads from the page's file, whose name may be unlike its address."""
        if path.startswith("/"):
            return joined(path.lstrip("/"))
        folder = self._course.folders.get(page.lang, "")
        return posixpath.relpath(_beside(page, path) or ".", folder or ".")

    def _fragment(self, lang: str, name: str, anchor: str) -> str:
        """Each tool makes ids of headings in its own way, but all keep the letters and digits."""
        if not anchor:
            return ""
        wanted = unquote(anchor)
        ids = self._heading_ids(lang, name) + self._heading_ids(self._course.source_lang, name)
        if wanted not in ids and _letters(wanted):
            anchor = next((id_ for id_ in ids if _letters(id_) == _letters(wanted)), anchor)
        return f"#{anchor}"

    def _heading_ids(self, lang: str, name: str) -> list[str]:
        if (lang, name) not in self._pages:
            return []
        if (lang, name) not in self._anchors:
            headings = headings_of(self._pages[lang, name].body)
            self._anchors[lang, name] = [heading.id for heading in headings]
        return self._anchors[lang, name]


def _beside(page: Page, path: str) -> str:
    return joined(posixpath.dirname(page.path), path)


def _places(page: Page, path: str) -> list[str]:
    """Where a path may lead: from the page's file, or from an address that ends with a slash."""
    if path.startswith("/"):
        return [joined(path.lstrip("/"))]
    places = [joined(posixpath.dirname(page.name), path), joined(page.name, path)]
    if path.endswith("/") and posixpath.basename(page.name) != "index":
        places.reverse()
    return places


def _letters(anchor: str) -> str:
    return "".join(filter(str.isalnum, normalize("NFKD", anchor).casefold()))
