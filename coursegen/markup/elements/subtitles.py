"""Finds a recording's subtitles: `talk.ar.vtt`, or `talk.vtt` in a language's folder."""

import posixpath

from coursegen.markup.elements.files import publish_file
from coursegen.markup.elements.sources import asset_url
from coursegen.markup.nodes import Node, start_tag
from coursegen.markup.sealing import sealed
from coursegen.markup.urls import split_local, split_url
from coursegen.markup.writer import Writer
from coursegen.model.references import DEFAULT_TRACK
from coursegen.model.site import Language

SUFFIXES = ("vtt", "srt")


def subtitle_tracks(writer: Writer, node: Node, typed: str) -> str:
    """A `track` for each of the site's languages that has one. The page turns its own on."""
    scheme, url = split_url(typed)
    if scheme:
        return ""
    stem, _ = posixpath.splitext(split_local(url)[0])
    tracks = []
    for language in writer.workspace.settings.languages.values():
        path = _find(writer, stem, language)
        asset = path and publish_file(writer, node, path, whole=False)
        if not asset:
            continue
        attributes = {
            "kind": "subtitles",
            "src": asset_url(asset),
            "srclang": language.tag,
            "label": language.name,
            "default": sealed(DEFAULT_TRACK, language.code),
        }
        tracks.append(start_tag("track", attributes))
    return "".join(tracks)


def _find(writer: Writer, stem: str, language: Language) -> str | None:
    files = writer.workspace.files
    own_folder = posixpath.join(language.code, posixpath.dirname(writer.workspace.unit.id))
    folders = (own_folder, *writer.origin.folders)
    for suffix in SUFFIXES:
        for code in (language.code, language.tag):
            if path := files.find(f"{stem}.{code}.{suffix}", folders):
                return path
    # With no language in its name, a file is in that of its folder, or else in the source's.
    is_source = language.code == writer.workspace.unit.source
    for suffix in SUFFIXES:
        path = files.find(f"{stem}.{suffix}", (own_folder, "assets"))
        if path and (is_source or path.startswith(f"{language.code}/")):
            return path
    return None
