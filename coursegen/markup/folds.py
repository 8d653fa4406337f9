"""Parts of a body that stay hidden until the reader opens them. Search leads to each by its id."""

from collections.abc import Iterator
from contextlib import contextmanager

from coursegen.markup.nodes import Attributes, Node, plain_text
from coursegen.markup.sealing import sealed
from coursegen.markup.workspace import THEME_ID_PREFIX
from coursegen.markup.writer import Writer
from coursegen.model.compiled import Passage
from coursegen.model.references import ID_PREFIX


@contextmanager
def own_passage(writer: Writer, anchor: str, title: Node | None) -> Iterator[None]:
    """Text and code that are written meanwhile are found at `anchor`, not at the heading above."""
    start = len(writer.prose)
    outer = writer.fold
    writer.fold = anchor
    yield
    writer.fold = outer
    if writer.is_body:
        heading = plain_text(title) if title else ""
        text = "".join(writer.prose[start:]).strip().removeprefix(heading).strip()
        writer.folds.append(Passage(anchor, heading, text))
        writer.prose[start:] = ["\n"]


def name_details(writer: Writer, attributes: Attributes) -> str:
    """Returns the id of a `details`. One in the body that lacks an id gets one in `attributes`."""
    prefix = sealed(ID_PREFIX)
    if writer.is_body:
        writer.workspace.needs_script("folds")
        writer.details_count += 1
        attributes.setdefault("id", f"{prefix}{THEME_ID_PREFIX}fold-{writer.details_count}")
    return attributes.get("id", "").removeprefix(prefix)
