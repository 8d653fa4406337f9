"""The language that a command's argument names."""

from collections.abc import Container

from babel.core import get_global

from coursegen.load.languages import describe_language, is_language_tag
from coursegen.load.settings import TAG_HINT
from coursegen.model.diagnostic import UsageError
from coursegen.model.records import LanguageRecord
from coursegen.model.site import Language


def typed_language(tag: str, of_site: Container[str] = ()) -> Language:
    """Raises `UsageError` for a slip, such as `ra`, or a country's code, such as `jp`.

    Babel has every code of two letters. It lacks some of three, so any of those passes.
    """
    if not is_language_tag(tag):
        raise UsageError(f"{tag[:40]!r} is not a language tag. {TAG_HINT}")
    language = describe_language(LanguageRecord(tag))
    base = language.code.partition("-")[0]
    is_known = base in get_global("likely_subtags") or base in get_global("language_aliases")
    if len(base) == 2 and not is_known and language.code not in of_site:
        raise UsageError(
            f"No language has the code '{base}'. {TAG_HINT} "
            "For a code of your own, first add it to 'languages' in coursegen.yaml."
        )
    return language
