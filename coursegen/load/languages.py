"""Language tags, names and directions."""

import re
from functools import cache
from typing import NamedTuple

from babel import Locale, localedata
from babel.core import get_global

from coursegen.model.records import LanguageRecord
from coursegen.model.site import Language

_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8})*")
_RTL_SCRIPTS = frozenset(
    {"Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa", "Yezi"}
)
_ARABIC = frozenset({"ar", "acm", "aeb", "ajp", "apc", "apd", "arb", "arq", "ars", "ary", "arz"})
# Babel's table of likely scripts lacks most of these.
_ARABIC_SCRIPT = _ARABIC | {"azb", "pnb", "prs"}


def language_code(name: str) -> str:
    """A tag as URLs and keys spell it: `pt_BR` becomes `pt-br`."""
    return name.lower().replace("_", "-")


def is_language_tag(name: str) -> bool:
    return bool(_TAG.fullmatch(language_code(name)))


class _Subtags(NamedTuple):
    """The pieces of a language tag, each in its usual case. Those that it lacks are empty."""

    base: str
    script: str
    region: str
    variants: list[str]


@cache
def describe_language(record: LanguageRecord) -> Language:
    """Fills in what the settings leave unsaid: the language's name, script and direction."""
    code = language_code(record.code)
    subtags = _split_code(code)
    pieces = [subtags.base, subtags.script, subtags.region]
    tag = "-".join([*filter(None, pieces), *subtags.variants])
    script = subtags.script or _likely_script(subtags)
    locale = _nearest_locale(subtags, script)

    name = record.name
    if not name and locale:
        name = _own_name(locale, subtags.script, subtags.region)
    direction = record.dir or ("rtl" if script in _RTL_SCRIPTS else "ltr")
    arithmetic = record.arithmetic or ("rtl" if subtags.base in _ARABIC else "ltr")
    return Language(
        code, tag, name or tag, direction, script, locale or "en", record.isolate_signs, arithmetic
    )


def _split_code(code: str) -> _Subtags:
    base, *rest = code.split("-")
    script = ""
    if rest and len(rest[0]) == 4 and rest[0].isalpha():
        script = rest.pop(0).title()
    region = ""
    if rest and (len(rest[0]) == 2 or rest[0].isdigit()):
        region = rest.pop(0).upper()
    return _Subtags(base, script, region, rest)


def _alias(base: str) -> str:
    """The present code of a language that has had another, such as `he` for `iw`."""
    replacement: str = get_global("language_aliases").get(base, base)
    return replacement.split("_")[0]


def _likely_script(subtags: _Subtags) -> str:
    if subtags.base in _ARABIC_SCRIPT:
        return "Arab"
    likely = get_global("likely_subtags")
    for name in (f"{subtags.base}_{subtags.region}", subtags.base, _alias(subtags.base)):
        if name in likely:
            return str(likely[name]).split("_")[1]
    return "Latn"


def _nearest_locale(subtags: _Subtags, script: str) -> str:
    """The most specific locale that Babel has for a language. Empty if it has none."""
    base = subtags.base
    candidates = []
    if subtags.region:
        candidates += [f"{base}_{script}_{subtags.region}", f"{base}_{subtags.region}"]
    if subtags.script or subtags.region or subtags.variants:
        candidates.append(f"{base}_{script}")
    candidates += [base, _alias(base)]
    return next(filter(localedata.exists, candidates), "")


def _own_name(identifier: str, script: str, region: str) -> str:
    """What the speakers of a language call it."""
    locale = Locale.parse(identifier)
    name: str = ""
    if not (script and region):
        name = locale.languages.get(f"{locale.language}_{script or region}", "")
    if not name:
        name = locale.languages.get(locale.language, "")
        qualifiers = [locale.scripts.get(script), locale.territories.get(region)]
        details = ", ".join(filter(None, qualifiers))
        if name and details:
            name += f" ({details})"
    if locale.language == "ka":
        # Georgian has capitals in Unicode, but does not start names with them.
        return name
    return name[:1].title() + name[1:]
