"""Recognises the address of a page's version in another language."""

import re

_TAG = re.compile(r"[a-z]{2}([-_][a-z]{2,4})?|simple|www")
_WEB_ADDRESS = re.compile(r"https?://([^/?#\\]*)(.*)")
_WIKIS = ("wikipedia", "wiktionary", "wikibooks", "wikisource")
_LANGUAGE_KEYS = ("hl", "lang", "locale")


def is_same_page(original: str, translated: str, lang: str) -> bool:
    """Whether `translated` names `lang`, and differs from `original` only in naming a language."""
    ours = _WEB_ADDRESS.fullmatch(original.lower())
    theirs = _WEB_ADDRESS.fullmatch(translated.lower())
    if not ours or not theirs or not lang:
        return False
    named = re.escape(lang.partition("-")[0])
    if not re.search(rf"[/=]{named}([-_][a-z]+)?([./&#]|$)", theirs[0]):
        return False
    site = _site(ours[1])
    if site != _site(theirs[1]):
        return False
    # An encyclopedia's article has another name in each language.
    return site.removesuffix(".org") in _WIKIS or _page(ours[2]) == _page(theirs[2])


def _site(host: str) -> str:
    first, _, rest = host.partition(".")
    if _TAG.fullmatch(first) and "." in rest:
        return rest
    return host


def _page(path: str) -> list[str]:
    """Without the anchor, which is often translated too."""
    steps = re.split("[/?&=]", path.partition("#")[0])
    return [
        step for step in steps if step and step not in _LANGUAGE_KEYS and not _TAG.fullmatch(step)
    ]
