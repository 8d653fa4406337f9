"""Embedded pages. Only the site's owner may let a host run its scripts in the site's pages."""

import re
from html import escape

from coursegen.importing.intake import Intake
from coursegen.importing.markdown import spelling
from coursegen.importing.markdown.html import ATTRIBUTES, attributes_of
from coursegen.importing.markdown.lines import Line
from coursegen.importing.markdown.prose import ProseRule
from coursegen.importing.report import EMBED
from coursegen.markup.elements.media import framed_host, may_embed

_FRAME = rf"<iframe\s{ATTRIBUTES}>(?:(?s:(?!<iframe).)*?</iframe>)?"


def frame_rule(intake: Intake) -> ProseRule:
    """A frame that the site would refuse becomes a link to its page."""

    def convert(frame: re.Match[str], at: Line) -> str | None:
        attributes = attributes_of(frame[0])
        address = attributes.get("src", "").strip()
        host = framed_host(address)
        if not address or may_embed(host, intake.embeds):
            return None
        intake.report.add(EMBED, at, address)
        if host:
            intake.refused_hosts.add(host)
        words = attributes.get("title") or host or address
        if frame[0] == frame.string.strip():
            return spelling.link(address, spelling.as_text(words))
        return f'<a href="{escape(address)}">{escape(words)}</a>'

    return ProseRule(_FRAME, convert)
