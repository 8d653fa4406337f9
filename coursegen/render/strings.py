"""Interface strings and numbers in one language."""

import gettext
import io
import re
from collections.abc import Callable

from babel import Locale
from babel.messages.pofile import PoFileError, read_po
from babel.numbers import format_decimal
from markupsafe import Markup, escape

from coursegen.load.languages import describe_language, language_code
from coursegen.load.text import read_text
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import Unreadable
from coursegen.model.records import LanguageRecord
from coursegen.model.site import Language
from coursegen.render.jobs import ThemeFault
from coursegen.render.theme import Theme

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
# The zero of each of CLDR's numbering systems that is some locale's default.
_ZEROS = {
    "adlm": 0x1E950, "arab": 0x660, "arabext": 0x6F0, "beng": 0x9E6, "cakm": 0x11136, "deva": 0x966, "mtei": 0xABF0,
    "mymr": 0x1040, "nkoo": 0x7C0, "olck": 0x1C50, "tibt": 0xF20,
}  # fmt: skip


class Strings:
    """A site's catalogue overrides the built-in one message by message, and `pt-BR` overrides `pt`."""

    def __init__(self, theme: Theme, language: Language) -> None:
        self.messages: dict[str, list[str]] = {}
        self.plural: Callable[[int], int] = lambda count: int(count != 1)
        # Babel may know the language only in another script, with that script's digits and months.
        self.locale = language.locale if _is_in_script_of(language, language.locale) else "en"
        self._locale = Locale.parse(self.locale)
        system = self._locale.default_numbering_system
        self.numbering = system if system in _ZEROS else "latn"
        self._digits = {
            ord("0") + digit: _ZEROS.get(system, ord("0")) + digit for digit in range(10)
        }
        self._numbers: dict[float, str] = {}
        for path in catalogue_paths(theme, language):
            self._load(path)

    def _load(self, path: str) -> None:
        try:
            text = read_text(path)
            catalogue = read_po(io.StringIO(text), abort_invalid=True)
            if "Plural-Forms:" in text:
                self.plural = gettext.c2py(catalogue.plural_expr)
        except (Unreadable, PoFileError, ValueError, LookupError) as error:
            line = error.line if isinstance(error, Unreadable) else getattr(error, "lineno", 0) + 1
            hint = "Open it in a PO editor, or check it with msgfmt."
            raise ThemeFault(
                Diagnostic(
                    path,
                    line,
                    "error",
                    Code.THEME,
                    f"The catalogue cannot be read: {error}",
                    hint=hint,
                )
            ) from None
        for message in catalogue:
            forms = (
                [message.string] if isinstance(message.string, str) else list(message.string or ())
            )
            if message.id and forms and all(forms) and not message.fuzzy:
                self.messages[message.id if isinstance(message.id, str) else message.id[0]] = forms

    def number(self, value: float) -> str:
        if value not in self._numbers:
            text = format_decimal(value, locale=self._locale, numbering_system=self.numbering)
            self._numbers[value] = text.translate(self._digits)
        return self._numbers[value]

    def gettext(self, message: str, /, **values: object) -> str:
        forms = self.messages.get(message)
        text = forms[0] if forms else message
        return self._fill(text, values) if values else text

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        forms = self.messages.get(singular)
        text = (
            forms[min(self.plural(count), len(forms) - 1)]
            if forms
            else singular
            if count == 1
            else plural
        )
        return self._fill(text, {"count": count} | values)

    def _fill(self, text: str, values: dict[str, object]) -> str:
        """The result is markup if any value is; the catalogue's own text never is."""
        is_markup = any(isinstance(value, Markup) for value in values.values())

        def shown(match: re.Match[str]) -> str:
            value = values.get(match[1], match[0])
            value = self.number(value) if isinstance(value, int | float) else value
            return escape(value) if is_markup else str(value)

        return (
            Markup(_PLACEHOLDER.sub(shown, escape(text)))
            if is_markup
            else _PLACEHOLDER.sub(shown, text)
        )


def catalogue_paths(theme: Theme, language: Language) -> list[str]:
    """The language's catalogues, each overriding those before it."""
    base = language.code.partition("-")[0]
    base = {"iw": "he", "prs": "fa", "arz": "ar", "ary": "ar", "arb": "ar", "cmn": "zh"}.get(
        base, base
    )
    wanted = [f"{base}-{language.script.lower()}", language.code]
    if _is_in_script_of(language, base):
        wanted.insert(0, base)
    found = [
        (not theme.is_builtin(path), wanted.index(code), path)
        for name, paths in theme.files.items()
        if (match := re.fullmatch(r"locales/([\w-]+)(\.po|/LC_MESSAGES/\w+\.po)", name))
        and (code := language_code(match[1])) in wanted
        for path in paths
    ]
    return [path for _, _, path in sorted(found)]


def _is_in_script_of(language: Language, code: str) -> bool:
    """Whether text written for `code` can be read by readers of `language`."""
    usual = describe_language(LanguageRecord(code)).script
    # Aran is Arabic script in the Nastaliq style.
    return usual == language.script.replace("Aran", "Arab")
