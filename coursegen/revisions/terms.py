"""Finds the glossary's terms that a lesson uses, and that its translation words in another way."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import category, normalize

from coursegen.markup.writing_systems import UNSPACED
from coursegen.model.codes import Code
from coursegen.model.compiled import CompiledUnit
from coursegen.model.diagnostic import Diagnostic

_ASIDE = re.compile(r"[(（][^()（）]*[)）]")
_ALTERNATIVES = re.compile(r"[,;/،、，]")
_is_unspaced = re.compile(f"[{UNSPACED}]").search
_SHORTEST_STEM = 3
_LONGEST_ENDING = 3


class Rendering(NamedTuple):
    """A term as the two glossaries have it."""

    source: str
    translation: str


def glossary_renderings(source: CompiledUnit, own: CompiledUnit) -> list[Rendering]:
    """Of the terms that the translated glossary has in its own words."""
    originals = {passage.id: passage.heading for passage in source.passages}
    return [
        Rendering(originals[passage.id], passage.heading)
        for passage in own.passages
        if passage.id in originals and passage.lang == own.lang
    ]


def check_terms(
    source: CompiledUnit, own: CompiledUnit, renderings: list[Rendering]
) -> Iterator[Diagnostic]:
    """One use in any inflection is enough, since a translator may well use a pronoun elsewhere."""
    if own.is_partial or own.outdated or not renderings:
        return
    original, translated = _folded(_text(source)), _folded(_text(own))
    for term in renderings:
        if not _has_word(original, _folded(_ASIDE.sub("", term.source)).strip()):
            continue
        wordings = _ALTERNATIVES.split(_ASIDE.sub(r",", term.translation))
        wordings += [aside[1:-1] for aside in _ASIDE.findall(term.translation)]
        if not any(_has_stems(translated, _folded(each)) for each in wordings if each.strip()):
            message = (
                f"The source uses '{term.source}', and this lesson never has "
                f"the glossary's '{term.translation}'."
            )
            hint = "Use the glossary's wording, or change the glossary."
            yield Diagnostic(own.path, 1, "note", Code.TERM_DRIFT, message, "body", hint)


def _text(unit: CompiledUnit) -> str:
    return " ".join(f"{passage.heading} {passage.text}" for passage in unit.passages)


def _folded(text: str) -> str:
    """Without case, accents, vowel marks or wrapping."""
    letters = normalize("NFKD", " ".join(text.casefold().split()))
    return normalize("NFC", "".join([each for each in letters if category(each) != "Mn"]))


def _has_word(text: str, term: str) -> bool:
    if not term or term not in text:
        return False
    return bool(_is_unspaced(term) or re.search(rf"\b{re.escape(term)}(?:e?s)?(?!\w)", text))


def _has_stems(text: str, wording: str) -> bool:
    return all(_stem(word) in text for word in re.split(r"[\s\-\u200c]+", wording))


def _stem(word: str) -> str:
    """Without what may be an ending, or Arabic's article."""
    if _is_unspaced(word):
        return word
    word = word.removeprefix("ال")
    return word[: max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING)]
