"""Checks what coursegen.yaml says of the site's accent colour, scripts and muted codes."""

import re

from coursegen.model.codes import Code
from coursegen.model.diagnostic import suggest
from coursegen.model.document import Document, FieldPath
from coursegen.model.records import ScriptRecord, SiteRecord

_UNQUOTED_COLOUR = re.compile(r"^accent:[ \t]+(#[0-9a-f]{3,8})\b", re.IGNORECASE | re.MULTILINE)
# These go into a Content Security Policy, where a space, comma or semicolon would end them.
_HOST = r"[a-z0-9-]+(\.[a-z0-9-]+)*(:\d+)?"
_PATH = r"/[\w.~%@+=:/-]*"
_SCRIPT = re.compile(rf"https://{_HOST}{_PATH}(?<!/)(\?[^\s#]*)?", re.IGNORECASE | re.ASCII)
_DESTINATION = re.compile(rf"((https|wss)://)?(\*\.)?{_HOST}({_PATH})?", re.IGNORECASE | re.ASCII)
_ATTRIBUTE = re.compile(r"(?!on|src$)[a-z][a-z0-9-]*")


def check_site_options(settings: SiteRecord, document: Document) -> None:
    """Reports each fault on the document."""
    _check_accent(settings.accent, document)
    for index, script in enumerate(settings.scripts):
        _check_script(script, ("scripts", index), document)
    for index, name in enumerate(settings.mute):
        _check_muted(name, ("mute", index), document)


def _check_accent(accent: str, document: Document) -> None:
    if accent:
        from tinycss2.color3 import RGBA, parse_color

        if not isinstance(parse_color(accent), RGBA):
            hint = 'Write it as "#7a2e8e", "rgb(122, 46, 142)" or a name such as purple.'
            document.error(Code.BAD_VALUE, f"'{accent}' is not a colour.", ("accent",), hint)
    elif unquoted := _UNQUOTED_COLOUR.search(document.text):
        message = "The colour is not in quotes, so YAML reads it as a comment."
        document.error(Code.BAD_VALUE, message, ("accent",), f'Write accent: "{unquoted[1]}".')


def _check_script(script: ScriptRecord, at: FieldPath, document: Document) -> None:
    if not _SCRIPT.fullmatch(script.src):
        message = f"'{script.src}' is not the https address of a script."
        hint = "Write it in full, as in https://stats.example.org/count.js."
        document.error(Code.BAD_VALUE, message, (*at, "src"), hint)
    for destination in script.destinations:
        if not _DESTINATION.fullmatch(destination):
            message = f"'{destination}' is not a host or an https address."
            hint = "Write each on its own, as in [https://stats.example.org]."
            document.error(Code.BAD_VALUE, message, (*at, "connect"), hint)
    for name in script.attributes:
        if not _ATTRIBUTE.fullmatch(name):
            message = f"A script cannot have the attribute '{name}'."
            hint = "Use names in lower case, such as data-domain. Event handlers would not run."
            document.error(Code.BAD_VALUE, message, (*at, "attributes", name), hint)


def _check_muted(name: str, at: FieldPath, document: Document) -> None:
    known = [code.value for code in Code]
    if name not in known:
        hint = suggest(name, known, "A code is the word in brackets, as in warning[missing-alt].")
        document.error(Code.BAD_VALUE, f"There is no code '{name}'.", at, hint)
    elif Code(name).severities == ("error",):
        hint = "Only warnings and notes can. An error would publish something wrong."
        document.error(Code.BAD_VALUE, f"'{name}' cannot be muted.", at, hint)
