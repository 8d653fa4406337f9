"""Interface strings and numbers in one language."""

import gettext
import io
import re
from collections.abc import Callable, Sequence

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
    "adlm": 0x1E950, "arab": 0x660, "arabext": 0x6F0, "beng": 0x9E6, "cakm": 0x11136, "deva": 0x966,
    "mtei": 0xABF0, "mymr": 0x1040, "nkoo": 0x7C0, "olck": 0x1C50, "tibt": 0xF20,
}  # fmt: skip
_CATALOGUE_NAME = re.compile(r"locales/(?P<tag>[\w-]+)(\.po|/LC_MESSAGES/\w+\.po)")
# Languages whose readers are served by another code's catalogue.
_READS_AS = {"iw": "he", "prs": "fa", "arz": "ar", "ary": "ar", "arb": "ar", "cmn": "zh"}


class Strings:
    """A site's catalogue overrides the built-in one by message, and `pt-BR` overrides `pt`."""

    def __init__(self, theme: Theme, language: Language) -> None:
        self.messages: dict[str, list[str]] = {}
        self.plural: Callable[[int], int] = lambda count: int(count != 1)
        self.locale = language.locale
        if not _is_in_script_of(language, language.locale):
            # Babel knows the language only in another script, with that one's digits and months.
            self.locale = "en"
        self._locale = Locale.parse(self.locale)
        system = self._locale.default_numbering_system
        self.numbering = system if system in _ZEROS else "latn"
        zero = _ZEROS.get(system, ord("0"))
        self._digits = {ord("0") + digit: zero + digit for digit in range(10)}
        self._numbers: dict[float, str] = {}
        for path in catalogue_paths(theme, language):
            self._load(path)

    def _load(self, path: str) -> None:
        try:
            text = read_text(path)
            catalogue = read_po(io.StringIO(text), abort_invalid=True)
            if "Plural-Forms:" in text:
                self.plural = gettext.c2py(catalogue.plural_expr)
        except Unreadable as error:
            raise _catalogue_fault(path, error.line, error) from None
        except (PoFileError, ValueError, LookupError) as error:
            raise _catalogue_fault(path, getattr(error, "lineno", 0) + 1, error) from None
        for message in catalogue:
            forms = _forms(message.string)
            if message.id and forms and all(forms) and not message.fuzzy:
                singular = _forms(message.id)[0]
                self.messages[singular] = forms

    def number(self, value: float) -> str:
        """With the language's own digits and separators."""
        if value not in self._numbers:
            text = format_decimal(value, locale=self._locale, numbering_system=self.numbering)
            self._numbers[value] = self.own_digits(text)
        return self._numbers[value]

    def own_digits(self, text: str) -> str:
        """With the language's digits in place of Western ones."""
        return text.translate(self._digits)

    def gettext(self, message: str, /, **values: object) -> str:
        """A message's translation, with `values` in its `{placeholders}`."""
        forms = self.messages.get(message)
        if forms:
            message = forms[0]
        if not values:
            return message
        return self._fill(message, values)

    def ngettext(self, singular: str, plural: str, count: int, /, **values: object) -> str:
        """Like `gettext`, in the form that suits `count`, which is a placeholder too."""
        forms = self.messages.get(singular)
        if forms:
            text = forms[min(self.plural(count), len(forms) - 1)]
        elif count == 1:
            text = singular
        else:
            text = plural
        return self._fill(text, {"count": count} | values)

    def _fill(self, text: str, values: dict[str, object]) -> str:
        """The result is markup if any value is; the catalogue's own text never is."""

        def value_of(placeholder: re.Match[str]) -> object:
            value = values.get(placeholder[1], placeholder[0])
            if isinstance(value, int | float):
                return self.number(value)
            return value

        if any(isinstance(value, Markup) for value in values.values()):
            return Markup(_PLACEHOLDER.sub(lambda match: escape(value_of(match)), escape(text)))
        return _PLACEHOLDER.sub(lambda match: str(value_of(match)), text)


def _forms(text: str | Sequence[str] | None) -> list[str]:
    """Babel gives a message with plural forms as several texts, and any other as one."""
    if isinstance(text, str):
        return [text]
    return list(text or ())


def _catalogue_fault(path: str, line: int, error: Exception) -> ThemeFault:
    message = f"The catalogue cannot be read: {error}"
    hint = "Open it in a PO editor, or check it with msgfmt."
    return ThemeFault(Diagnostic(path, line, "error", Code.THEME, message, hint=hint))


def catalogue_paths(theme: Theme, language: Language) -> list[str]:
    """The language's catalogues, each overriding those before it."""
    base = language.code.partition("-")[0]
    base = _READS_AS.get(base, base)
    wanted = [f"{base}-{language.script.lower()}", language.code]
    if _is_in_script_of(language, base):
        wanted.insert(0, base)
    found = []
    for name, paths in theme.files.items():
        match = _CATALOGUE_NAME.fullmatch(name)
        if match and language_code(match["tag"]) in wanted:
            closeness = wanted.index(language_code(match["tag"]))
            found += [(not theme.is_builtin(path), closeness, path) for path in paths]
    return [path for _, _, path in sorted(found)]


def _is_in_script_of(language: Language, code: str) -> bool:
    """Whether text written for `code` can be read by readers of `language`."""
    usual = describe_language(LanguageRecord(code)).script
    # Aran is Arabic script in the Nastaliq style.
    return usual == language.script.replace("Aran", "Arab")
