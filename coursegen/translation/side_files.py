"""The files beside a lesson that hold words: its SVG figures, and its recordings' subtitles."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize
from urllib.parse import unquote

from coursegen.markup.elements.media import PLAYERS
from coursegen.markup.elements.subtitles import SUFFIXES
from coursegen.revisions.parts import Part
from coursegen.translation.originals import CourseWork, LanguageFile, language_tag
from coursegen.translation.segmenting.segments import Markup

_PLAYED = "|".join(map(re.escape, PLAYERS))
_RECORDING = re.compile(
    rf"""(?:\]\( ?<?|\ssrc=["']?|\]: <?)([^\s"'<>()?#:]+)(?:{_PLAYED})\b""",
    re.IGNORECASE,
)


class SideFile(NamedTuple):
    """Its paths are within the course. The translation may not exist yet."""

    key: str
    part: str
    markup: Markup
    source: str
    translation: str


class SideFiles:
    """Of a source, for its translation at `path` in the site."""

    def __init__(self, work: CourseWork, source: LanguageFile, lang: str, path: str) -> None:
        self._files = work.files
        self._source_lang = source.lang
        self._source_folders = work.asset_folders(source.document.path)
        self._lang = lang
        self._folder = work.asset_folders(path)[0]

    def shown_in(self, sections: list[Part]) -> Iterator[SideFile]:
        figures = {name: part.key for part in sections for name in part.figures}
        for name, part_key in figures.items():
            if name.lower().endswith(".svg"):
                yield from self._figure(name, part_key)
        recordings = {
            unquote(stem): part.key
            for part in sections
            if part.section
            for stem in _RECORDING.findall(part.section.prose)
        }
        for stem, part_key in recordings.items():
            yield from self._subtitles(stem, part_key)

    def _figure(self, name: str, part: str) -> Iterator[SideFile]:
        """A file of the same name beside the translation takes the place of the source's."""
        source = self._files.find(name, self._source_folders)
        path = self._beside_translation(name)
        if source and path:
            yield SideFile(f"figure:{name}", part, "svg", source, path)

    def _subtitles(self, stem: str, part: str) -> Iterator[SideFile]:
        """New ones go beside the source's, unless those are in its language's folder."""
        source = self._track(stem, self._source_lang, self._source_folders, self._source_folders)
        if source is None:
            return
        folders = (self._folder, *self._source_folders)
        path = self._track(stem, self._lang, folders, (self._folder,))
        name = f"{stem}.{self._lang}{posixpath.splitext(source)[1]}"
        if path is None and source.startswith("assets/"):
            path = posixpath.join(posixpath.dirname(source), posixpath.basename(name))
        if path := path or self._beside_translation(name):
            yield SideFile(f"subtitles:{stem}", part, "subtitles", source, path)

    def _track(
        self, stem: str, lang: str, folders: tuple[str, ...], own_folders: tuple[str, ...]
    ) -> str | None:
        """In `own_folders`, a file needs no language in its name."""
        tag = language_tag(lang)
        places = [
            (f"{stem}.{code}.{suffix}", folders) for suffix in SUFFIXES for code in (lang, tag)
        ]
        places += [(f"{stem}.{suffix}", own_folders) for suffix in SUFFIXES]
        return next(filter(None, (self._files.find(*place) for place in places)), None)

    def _beside_translation(self, name: str) -> str | None:
        """None if that would lie outside its language's folder."""
        path = posixpath.normpath(posixpath.join(self._folder, normalize("NFC", name)))
        if path.partition("/")[0] != self._folder.partition("/")[0]:
            return None
        return path
