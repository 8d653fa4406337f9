"""Compares each compiled translation with its source, for `check`."""

import os
from contextlib import suppress
from functools import lru_cache, partial

from msgspec import msgpack

from coursegen.load.text import read_text
from coursegen.markup.skeleton import code_skeleton
from coursegen.model.catalogue import Catalogue
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import Unreadable
from coursegen.model.lesson import Lesson
from coursegen.pipeline.cache import Cache
from coursegen.validate.translations import check_drift

_IN_STEP = "in-step"


def find_drift(root: str, catalogue: Catalogue, cache: Cache) -> list[Diagnostic]:
    """Reading code is slow, so the pairs with nothing to report are remembered."""
    lesson = lru_cache(maxsize=2)(lambda blob: msgpack.decode(cache.get(blob), type=Lesson))
    known, in_step = cache.load(_IN_STEP, set[tuple[str, str]]) or set(), set()
    diagnostics: list[Diagnostic] = []
    for versions in (
        versions for units in catalogue.versions.values() for versions in units.values()
    ):
        source, *translations = versions.values()
        for own in translations:
            found = []
            if source.blob and own.blob and (source.blob, own.blob) not in known:
                find = partial(_line, os.path.join(root, own.path))
                found = list(
                    check_drift(lesson(source.blob), lesson(own.blob), code_skeleton, find)
                )
            diagnostics += found
            if not found:
                in_step.add((source.blob, own.blob))
    if in_step != known:
        cache.save(_IN_STEP, in_step)
    return diagnostics


def _line(path: str, wanted: str) -> int:
    with suppress(Unreadable):
        text = read_text(path)
        return text.count("\n", 0, max(text.find(wanted), 0)) + 1
    return 1
