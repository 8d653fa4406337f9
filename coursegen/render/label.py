"""Titles and other plain texts, made to read right on a page in any language."""

from markupsafe import Markup, escape
from msgspec import Struct

from coursegen.load.languages import describe_language
from coursegen.markup.bidi import has_rtl, isolate_line, isolate_plain
from coursegen.markup.runs import has_letter
from coursegen.model.compiled import Text
from coursegen.model.records import LanguageRecord
from coursegen.model.site import Language


class Label(Struct, frozen=True):
    """Text for a page.

    `{{ label }}` is markup that reads right in any direction; `label.text` suits attributes.
    """

    text: str
    html: Markup
    window_title: str

    def __html__(self) -> Markup:
        return self.html

    def __str__(self) -> str:
        return self.text


def make_label(text: Text, reader: Language, languages: dict[str, Language]) -> Label:
    """For a page in the language `reader`, which may not be the text's own."""
    language = languages.get(text.lang) or describe_language(LanguageRecord(text.lang))
    html = isolate_line(text.text, language.dir, language.isolate_signs, language.arithmetic)
    if language.code != reader.code:
        html = f'<span lang="{escape(language.tag)}" dir="{language.dir}">{html}</span>'
    window_title = text.text
    if language.dir == "rtl" and has_rtl(text.text) and has_letter(text.text):
        window_title = isolate_plain(text.text, language.isolate_signs, language.arithmetic)
    return Label(text.text, Markup(html), window_title)
