"""Options to choose from, which choice questions and choice exercises share."""

from typing import Annotated, Any

from msgspec import Struct

from coursegen.markup.fragments import compile_field
from coursegen.markup.workspace import Workspace
from coursegen.model.compiled import Fragment
from coursegen.model.fields import REMARK, WORDS, Record
from coursegen.model.resolved import Resolved, Rich


class OptionRecord(Record, frozen=True):
    """An option with an explanation. One without may be a bare text."""

    text: Annotated[str | None, WORDS] = None
    why: Annotated[str | None, REMARK] = None


class Option(Struct, frozen=True, gc=False):
    """A compiled option."""

    text: Fragment
    why: Fragment


def compile_option(
    workspace: Workspace, owner: Resolved[Any], *path: str | int, otherwise: Rich | None = None
) -> Option:
    """The option at `path` in its owner's record. `otherwise` stands in for a missing text."""
    text = compile_field(workspace, owner.text(*path, "text") or otherwise)
    why = compile_field(workspace, owner.text(*path, "why"))
    return Option(text, why)
