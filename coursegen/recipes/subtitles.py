"""Subtitles as WebVTT, the only form that browsers read. A drone writes its route as some."""

import re

from coursegen.assets.places import without_place
from coursegen.assets.store import Product
from coursegen.load.text import read_text

_SUBRIP_TIMES = re.compile(r"^([\d:]+),(\d{3} *--> *[\d:]+),", re.MULTILINE)


def make(source: str) -> Product:
    """SubRip differs in its first line, and in the commas in its times."""
    text = read_text(source)
    if not text.startswith("WEBVTT"):
        text = "WEBVTT\n\n" + _SUBRIP_TIMES.sub(r"\1.\2.", text)
    return Product(without_place(text.encode()), facts={"suffix": "vtt"})
