"""Compares each compiled translation with its source, for `check`."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from msgspec import msgpack

from coursegen.load.text import read_text
from coursegen.markup.skeleton import code_skeleton
from coursegen.model.catalogue import Catalogue
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.document import Unreadable
from coursegen.model.lesson import Lesson
from coursegen.pipeline.cache import Cache
from coursegen.validate.translations import check_drift


def find_drift(root: str, catalogue: Catalogue, cache: Cache) -> Iterator[Diagnostic]:
    decode = msgpack.Decoder(Lesson).decode
    for units in catalogue.versions.values():
        for versions in units.values():
            blobs = [summary.blob for summary in versions.values() if summary.blob]
            if len(blobs) > 1:
                source, *translations = (decode(cache.get(blob)) for blob in blobs)
                for own in translations:
                    yield from check_drift(source, own, code_skeleton, partial(_line, os.path.join(root, own.path)))


def _line(path: str, wanted: str) -> int:
    with suppress(Unreadable):
        text = read_text(path)
        return text.count("\n", 0, max(text.find(wanted), 0)) + 1
    return 1
