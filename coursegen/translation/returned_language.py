"""Which language a PO file is in. Platforms respell its header: `bg` returns as `bg_BG`."""

from coursegen.load.languages import describe_language, is_language_tag, language_code
from coursegen.model.records import LanguageRecord
from coursegen.model.site import Site
from coursegen.translation.po import PoFile


def returned_language(po: PoFile, site: Site) -> str:
    """A tag, which is empty if the file names no language."""
    if not is_language_tag(po.language):
        return po.exported_language or po.language
    named = language_code(po.language)
    if po.exported_language:
        # A platform also makes other languages' files from one export.
        if _may_be_same(named, po.exported_language):
            return po.exported_language
        if named in site.languages:
            return named
    elif named in site.languages or _starts_a_language(po):
        return named
    sources = {course.source for course in site.courses.values()}
    alike = [lang for lang in site.languages if {lang} != sources and _may_be_same(named, lang)]
    if len(alike) == 1:
        return alike[0]
    return named


def _starts_a_language(po: PoFile) -> bool:
    """Whether coursegen wrote the header, and found nothing translated: `pt-BR` beside `pt`."""
    return bool(po.export_id) and not any(message.base.text for message in po.messages.values())


def _may_be_same(tag: str, other: str) -> bool:
    """They have one language and script, and name no two regions."""
    languages = [describe_language(LanguageRecord(each)) for each in (tag, other)]
    kinds = {(each.code.partition("-")[0], each.script) for each in languages}
    regions = {
        subtag for each in languages for subtag in each.tag.split("-")[1:] if subtag != each.script
    }
    return len(kinds) == 1 and len(regions) <= 1
