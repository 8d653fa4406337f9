"""Reads coursegen.yaml and course.yaml, and checks the values that their types cannot."""

import os
import re
from collections.abc import Iterator
from unicodedata import normalize
from urllib.parse import quote, urlsplit

from msgspec.structs import replace

from coursegen.load.languages import is_language_tag, language_code
from coursegen.load.records import line_finder, load_record
from coursegen.load.site_options import check_site_options
from coursegen.model.codes import Code, Severity
from coursegen.model.diagnostic import Diagnostic, UsageError
from coursegen.model.document import Document, FieldPath, field_name
from coursegen.model.paths import is_safe_name
from coursegen.model.records import (
    CourseRecord,
    LanguageRecord,
    ListedLesson,
    SectionRecord,
    SiteRecord,
    Translatable,
)

SITE_SETTINGS = ("coursegen.yaml", "coursegen.yml")
TAG_HINT = "Use a language tag such as en, pt-BR or zh-Hant."
_BASE_URL = re.compile(r"https?://[\w.\-\[\]:]+(/[^?#\\]*)?", re.IGNORECASE)
_HOST = re.compile(r"(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:[0-9]+)?", re.IGNORECASE)


class SettingsFile:
    """For faults that come to light after the file was read. They are added to `diagnostics`."""

    def __init__(self, root: str, path: str, diagnostics: list[Diagnostic]) -> None:
        self.path = path
        self._line_of = line_finder(root, path)
        self._diagnostics = diagnostics

    def report(
        self, severity: Severity, code: Code, message: str, at: FieldPath, hint: str
    ) -> None:
        """At the line of a field."""
        line = self._line_of(at, None)
        fault = Diagnostic(self.path, line, severity, code, message, field_name(at), hint)
        self._diagnostics.append(fault)

    def error(self, code: Code, message: str, at: FieldPath, hint: str) -> None:
        """Like `report`."""
        self.report("error", code, message, at, hint)


def site_settings_file(root: str, diagnostics: list[Diagnostic]) -> SettingsFile:
    """coursegen.yaml, however it is spelt."""
    return SettingsFile(root, next(iter(site_settings_names(root)), ""), diagnostics)


def site_settings_names(root: str) -> list[str]:
    return sorted(name for name in os.listdir(root) if name.lower() in SITE_SETTINGS)


def load_site_settings(root: str, base_url: str | None = None) -> tuple[SiteRecord, Document]:
    """The settings, or the defaults if there is no file. `base_url` overrides the file's."""
    names = site_settings_names(root)
    settings = SiteRecord()
    document = Document(SITE_SETTINGS[0])
    if names:
        document, record, _ = load_record(root, names[0], SiteRecord, "error")
        settings = record or settings
        _check_single(names, document)
        _check_site(settings, document)
    if base_url is None:
        base_url = settings.base_url
    elif base_url and not _is_base_url(base_url):
        raise UsageError(
            "--base-url must be a full address such as https://example.org/learn/, "
            f"not '{base_url}'."
        )
    return replace(settings, base_url=_normal_base_url(base_url)), document


def load_course_settings(root: str, paths: list[str]) -> tuple[CourseRecord, Document]:
    """Reads the first of `paths`. A course that has more than one such file is at fault."""
    document, record, _ = load_record(root, paths[0], CourseRecord, "error")
    _check_single(paths, document)
    settings = record or CourseRecord()
    shares = {"passMark": settings.pass_mark, "minimumTranslated": settings.minimum_translated}
    for key, share in shares.items():
        if not 0 <= share <= 100:
            message = f"{key} must be from 0 to 100."
            document.error(Code.BAD_VALUE, message, (key,), "It is a percentage.")
    for key in ("title", "description", "audience", "prerequisites", "outcomes"):
        _check_languages(getattr(settings, key), (key,), document)
    for at, section in all_sections(settings):
        _check_languages(section.title, (*at, "title"), document)
    _check_old_addresses(settings, document)
    return settings, document


def _check_old_addresses(settings: CourseRecord, document: Document) -> None:
    at = ("oldAddresses",)
    _check_languages(settings.old_addresses, at, document)
    for pattern in by_language(settings.old_addresses, "").values():
        is_page = "{lesson}" in pattern and pattern.endswith(("/", ".html"))
        if not (is_page and is_safe_name(pattern.removesuffix("/").removesuffix("/index.html"))):
            hint = "Write one from the site's root, such as 'fa/{lesson}.html' or 'docs/{lesson}/'."
            document.error(Code.BAD_VALUE, f"'{pattern}' is no lesson's address.", at, hint)


def all_sections(
    holder: CourseRecord | SectionRecord, at: FieldPath = ()
) -> Iterator[tuple[FieldPath, SectionRecord]]:
    """At every depth and in reading order, each with its place in course.yaml."""
    for index, section in enumerate(holder.sections or []):
        place = (*at, "sections", index)
        yield place, section
        yield from all_sections(section, place)


def listed_lesson(item: str | ListedLesson) -> ListedLesson:
    """An item of a section's `lessons` in its long form, with a composed (NFC) id."""
    if isinstance(item, str):
        return ListedLesson(normalize("NFC", item))
    return ListedLesson(normalize("NFC", item.id), item.title)


def by_language(text: Translatable | None, default: str) -> dict[str, str]:
    """A text by language code. A plain string counts as written in `default`."""
    if isinstance(text, str):
        return {default: text}
    return {language_code(tag): words for tag, words in (text or {}).items()}


def _is_base_url(url: str) -> bool:
    try:
        return bool(_BASE_URL.fullmatch(url) and urlsplit(url).hostname)
    except ValueError:
        return False


def _normal_base_url(url: str) -> str:
    """Percent-encoded, and with one slash at its end. Empty unless it is a full address."""
    if not _is_base_url(url):
        return ""
    return quote(url.rstrip("/") + "/", safe=":/%[]~@")


def _check_single(paths: list[str], document: Document) -> None:
    if len(paths) > 1:
        message = f"'{paths[1]}' holds the same settings."
        document.error(Code.DUPLICATE_FILE, message, (), "Keep one of the two files.")


def _check_languages(text: object, at: FieldPath, document: Document) -> None:
    """Where a text is given by language, each key must be a language tag."""
    if isinstance(text, list):
        for index, item in enumerate(text):
            _check_languages(item, (*at, index), document)
    elif isinstance(text, dict):
        for tag in text:
            if not is_language_tag(tag):
                message = f"'{tag}' is not a language tag."
                hint = f"{TAG_HINT} Put quotes around text that holds ': '."
                document.error(Code.BAD_LANGUAGE, message, (*at, tag), hint)


def _check_site(settings: SiteRecord, document: Document) -> None:
    _check_languages(settings.title, ("title",), document)
    _check_languages(settings.description, ("description",), document)
    for index, link in enumerate(settings.links):
        _check_languages(link.title, ("links", index, "title"), document)
    _check_addresses(settings, document)
    check_site_options(settings, document)
    _check_language_list(settings.languages or [], document)


def _check_addresses(settings: SiteRecord, document: Document) -> None:
    if settings.base_url and not _is_base_url(settings.base_url):
        hint = "Write https://example.org/learn/."
        document.error(Code.BAD_VALUE, "baseUrl is not a full address.", ("baseUrl",), hint)
    if settings.edit_url and not settings.edit_url.startswith(("https://", "http://")):
        hint = (
            "Write the address that a file's path is added to, "
            "such as https://github.com/you/site/edit/main/."
        )
        document.error(Code.BAD_VALUE, "editUrl is not a full address.", ("editUrl",), hint)
    for index, host in enumerate(settings.embeds or []):
        if not _HOST.fullmatch(host):
            hint = "Write only the host, such as player.vimeo.com or *.example.org."
            document.error(Code.BAD_VALUE, f"'{host}' is not a host.", ("embeds", index), hint)


def _check_language_list(languages: list[str | LanguageRecord], document: Document) -> None:
    seen = set()
    for index, item in enumerate(languages):
        at = ("languages", index)
        tag = item.code if isinstance(item, LanguageRecord) else item
        if not is_language_tag(tag):
            document.error(Code.BAD_LANGUAGE, f"'{tag}' is not a language tag.", at, TAG_HINT)
        elif language_code(tag) in seen:
            document.error(Code.DUPLICATE_ID, f"'{tag}' is listed twice.", at, "Remove one.")
        seen.add(language_code(tag))
