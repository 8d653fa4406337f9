"""Language tags, names and directions."""

import re
from functools import cache

from babel import Locale, localedata
from babel.core import get_global

from coursegen.model.records import LanguageRecord
from coursegen.model.site import Language

_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{1,8})*")
_RTL_SCRIPTS = frozenset(
    {"Adlm", "Arab", "Aran", "Hebr", "Mand", "Nkoo", "Rohg", "Samr", "Syrc", "Thaa", "Yezi"}
)
# Arabic-script languages that Babel's table of likely scripts lacks.
_ARABIC_SCRIPT = frozenset(
    {"acm", "aeb", "ajp", "apc", "apd", "arb", "arq", "ars", "ary", "arz", "azb", "pnb", "prs"}
)


def language_code(name: str) -> str:
    return name.lower().replace("_", "-")


def is_language_tag(name: str) -> bool:
    return bool(_TAG.fullmatch(language_code(name)))


@cache
def describe_language(record: LanguageRecord) -> Language:
    code = language_code(record.code)
    base, *subtags = code.split("-")
    script = next((part.title() for part in subtags[:1] if len(part) == 4 and part.isalpha()), "")
    region = next(
        (part.upper() for part in subtags[bool(script) :][:1] if len(part) == 2 or part.isdigit()),
        "",
    )
    tag = "-".join([*filter(None, (base, script, region)), *subtags[bool(script) + bool(region) :]])

    likely = get_global("likely_subtags")
    alias = get_global("language_aliases").get(base, base).split("_")[0]
    guess = likely.get(f"{base}_{region}") or likely.get(base) or likely.get(alias) or "und_Latn"
    written = script or ("Arab" if base in _ARABIC_SCRIPT else guess.split("_")[1])

    candidates = [f"{base}_{written}_{region}", f"{base}_{region}"] * bool(region)
    candidates += [f"{base}_{written}"] * bool(subtags) + [base, alias]
    locale = next((name for name in candidates if localedata.exists(name)), "")
    name = record.name or (locale and _own_name(locale, script, region)) or tag
    direction = record.dir or ("rtl" if written in _RTL_SCRIPTS else "ltr")
    return Language(code, tag, name, direction, written, locale or "en", record.isolate_signs)


def _own_name(identifier: str, script: str, region: str) -> str:
    locale = Locale.parse(identifier)
    name: str = (
        locale.languages.get(f"{locale.language}_{script or region}") or ""
        if not (script and region)
        else ""
    )
    if not name:
        details = ", ".join(
            filter(None, (locale.scripts.get(script), locale.territories.get(region)))
        )
        name = locale.languages.get(locale.language, "")
        name += f" ({details})" if name and details else ""
    # Georgian has capitals in Unicode, but does not start names with them.
    return name if locale.language == "ka" else name[:1].title() + name[1:]
