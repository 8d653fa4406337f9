"""Compares each compiled translation with its source."""

from collections.abc import Iterator
from functools import lru_cache

from coursegen.load.records import line_finder
from coursegen.model.catalogue import Catalogue
from coursegen.model.compiled import CompiledUnit
from coursegen.model.diagnostic import Diagnostic
from coursegen.pipeline.cache import Cache

_IN_STEP = "in-step"


def find_drift(root: str, catalogue: Catalogue, cache: Cache) -> list[Diagnostic]:
    """Reading code is slow, so the pairs with nothing to report are remembered."""
    known = cache.load(_IN_STEP, set[tuple[str, str]]) or set()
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


def _pairs(catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    """The blobs of a source and of a translation, for each that could be compiled."""
    for units in catalogue.versions.values():
        for versions in units.values():
            for lang, summary in versions.by_lang.items():
                if lang != versions.source_lang and versions.source.blob and summary.blob:
                    yield versions.source.blob, summary.blob


def _compare(root: str, pairs: list[tuple[str, str]], cache: Cache) -> Iterator[list[Diagnostic]]:
    if not pairs:
        return
    from coursegen.content.unit import decode_unit
    from coursegen.revisions.drift import check_drift

    @lru_cache(maxsize=2)
    def unit(blob: str) -> CompiledUnit:
        compiled: CompiledUnit = decode_unit(cache.get(blob))
        return compiled

    for source, translation in pairs:
        own = unit(translation)
        yield list(check_drift(unit(source), own, line_finder(root, own.path)))
