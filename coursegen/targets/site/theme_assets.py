"""The theme's styles, scripts and static files, and each language's strings for those scripts."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.render.jobs import Copy, Files, Job
from coursegen.render.planner import Planner
from coursegen.render.required_tags import strings_path

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    yield Job("theme_assets")
    yield from (Job("theme_assets", lang) for lang in planner.languages)


def render(renderer: Renderer, job: Job) -> Files:
    theme = renderer.context.theme
    sources = renderer.sources
    if job.lang:
        yield strings_path(theme.folder, job.lang), _strings_module(renderer, job.lang)
        return
    for name, css in sources.stylesheets.items():
        yield theme.folder + name, css
    for name, paths in theme.files.items():
        if name.startswith("js/") and name.endswith(".js"):
            yield theme.folder + name, sources.script(name)
        elif name.startswith(("static/", "js/")) and not name.endswith(".d.ts"):
            yield theme.folder + name, Copy(paths[0])


def _fingerprint(message: str) -> str:
    """As js/fingerprint.js has it: FNV-1a over the JSON, in base 36."""
    number = 0x811C9DC5
    for character in json.dumps(message, ensure_ascii=False):
        number = (number ^ ord(character)) * 0x01000193 % 2**32
    digits = ""
    while number:
        number, digit = divmod(number, 36)
        digits = "0123456789abcdefghijklmnopqrstuvwxyz"[digit] + digits
    return digits


def _strings_module(renderer: Renderer, lang: str) -> str:
    strings = renderer.strings(lang)
    used = renderer.sources.messages
    module = {
        "messages": {
            _fingerprint(message): forms
            for message, forms in sorted(strings.messages.items())
            if message in used
        },
        "plurals": "".join(str(strings.plural(count)) for count in range(200)),
        "locale": f"{strings.locale.replace('_', '-')}-u-nu-{strings.numbering}",
    }
    text = json.dumps(module, ensure_ascii=False, separators=(",", ":"))
    return f"globalThis.coursegenStrings={text}\n"
