"""Picks a reader's words from a setting that may have them in several languages."""

from typing import Any

from coursegen.load.languages import describe_language, is_language_tag, language_code
from coursegen.load.settings import by_language
from coursegen.model.compiled import Text
from coursegen.model.records import LanguageRecord, Translatable, TranslatableList


def pick(text: Translatable | None, lang: str, source: str) -> Text | None:
    """A text in `lang` if it can be had, or else in the nearest language, the source's, or any."""
    choices = by_language(text, source)
    chosen = _nearest(choices, lang, source)
    if chosen is None:
        return None
    return Text(choices[chosen], chosen)


def pick_all(texts: TranslatableList | None, lang: str, source: str) -> list[Text]:
    """Like `pick`, of a list of texts or of a map from language to list."""
    if not isinstance(texts, dict):
        picked = [pick(item, lang, source) for item in _as_list(texts)]
        return [text for text in picked if text]
    choices = {language_code(tag): items for tag, items in texts.items()}
    chosen = _nearest(choices, lang, source)
    if chosen is None:
        return []
    return [Text(item, chosen) for item in _as_list(choices[chosen])]


def pick_translators(names: TranslatableList | None, lang: str, source: str) -> list[Text]:
    """One language's translators get no credit for another's."""
    picked = pick_all(names, lang, source)
    if not isinstance(names, dict):
        return picked
    return [text for text in picked if f"{lang}-".startswith(f"{text.lang}-")]


def _as_list(value: Any) -> list[Any]:
    if isinstance(value, list):
        return value
    return [value]


def _nearest(choices: dict[str, Any], lang: str, source: str) -> str | None:
    if choices.get(lang):
        return lang
    base = lang.partition("-")[0]
    kin = [code for code in choices if code.partition("-")[0] == base and is_language_tag(code)]
    kin.sort(key=lambda code: (_script(code) != _script(lang), code != base))
    return next((code for code in (*kin, source, *choices) if choices.get(code)), None)


def _script(code: str) -> str:
    return describe_language(LanguageRecord(code)).script
