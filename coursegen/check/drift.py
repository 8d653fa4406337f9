"""Compares each compiled translation with its source."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from coursegen.load.records import line_finder
from coursegen.model.catalogue import Catalogue, Versions
from coursegen.model.compiled import CompiledUnit
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.site import GLOSSARY
from coursegen.pipeline.cache import Cache

_IN_STEP = "in-step"


class _Pair(NamedTuple):
    """The blobs of a source and of a translation, and of a lesson's glossaries if it has both."""

    source: str
    translation: str
    source_glossary: str = ""
    glossary: str = ""


def find_drift(root: str, catalogue: Catalogue, cache: Cache) -> list[Diagnostic]:
    """Reading code is slow, so the pairs with nothing to report are remembered."""
    known = cache.load(_IN_STEP, set[_Pair]) or set()
    pairs = list(_pairs(catalogue))
    in_step = known & set(pairs)
    diagnostics: list[Diagnostic] = []
    due = [pair for pair in pairs if pair not in known]
    for pair, found in zip(due, _compare(root, due, cache), strict=True):
        diagnostics += found
        if not found:
            in_step.add(pair)
    if in_step != known:
        cache.save(_IN_STEP, in_step)
    return diagnostics


def _pairs(catalogue: Catalogue) -> Iterator[_Pair]:
    """One for each translation that could be compiled."""
    for units in catalogue.versions.values():
        for versions in units.values():
            for lang in versions.by_lang:
                blobs = _blobs(versions, versions.source_lang, lang)
                if lang == versions.source_lang or not blobs:
                    continue
                if versions.is_lesson and GLOSSARY in units:
                    blobs += _blobs(units[GLOSSARY], versions.source_lang, lang)
                yield _Pair(*blobs)


def _blobs(versions: Versions, *languages: str) -> list[str]:
    """Empty unless the unit has them all."""
    summaries = [versions.by_lang.get(lang) for lang in languages]
    blobs = [summary.blob for summary in summaries if summary and summary.blob]
    if len(blobs) < len(languages):
        return []
    return blobs


def _compare(root: str, pairs: list[_Pair], cache: Cache) -> Iterator[list[Diagnostic]]:
    if not pairs:
        return
    from coursegen.content.unit import decode_unit
    from coursegen.revisions.drift import check_drift
    from coursegen.revisions.terms import check_terms, glossary_renderings

    @lru_cache(maxsize=64)
    def unit(blob: str) -> CompiledUnit:
        compiled: CompiledUnit = decode_unit(cache.get(blob))
        return compiled

    for pair in pairs:
        source, own = unit(pair.source), unit(pair.translation)
        found = list(check_drift(source, own, line_finder(root, own.path)))
        if pair.glossary:
            renderings = glossary_renderings(unit(pair.source_glossary), unit(pair.glossary))
            found += check_terms(source, own, renderings)
        yield found
