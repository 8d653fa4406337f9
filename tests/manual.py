"""Reads the manual, and follows a page as its reader does.

A code block is one of three things, and anything else is refused, so that no example goes untested:

- A file. The sentence before it ends as "Save this as `PATH`:" or "Add this to `PATH`:".
- Commands, in an `sh` block.
- Something to read and not to paste, such as a command's output, in a `text` block.
"""

import re
import shlex
from contextlib import chdir
from typing import NamedTuple

from harness import REPOSITORY, png
from markdown_it import MarkdownIt

from coursegen.cli import main

PAGES = {
    path.name: path for path in [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
}
# Their code blocks are about coursegen's own source, and not about a site.
FOR_DEVELOPERS = {"architecture.md", "performance.md"}

INSTRUCTION = re.compile(
    r".*\b(save|add)\b[^.`]* (?:as|to|to the end of) `([^`]+)`:$", re.IGNORECASE
)
OWN_PICTURE = re.compile(r"`((?:courses|assets)/[^`]+\.(?:png|jpg|mp4))`")
# These wait for a person, need a server or another's files, or start another site.
NOT_FOLLOWED = re.compile(r"coursegen (serve|vendor|import|report|init|i18n translate)|--run")


class Block(NamedTuple):
    language: str
    text: str
    action: str  # "save", "add", "run" or "read"
    path: str = ""


def text_of(page):
    return PAGES[page].read_text("utf-8")


def blocks_of(page):
    blocks = []
    sentence = ""
    for token in MarkdownIt().parse(text_of(page)):
        if token.type == "inline":
            sentence = " ".join(token.content.split())
        elif token.type in ("fence", "code_block"):
            blocks.append(_block(token, sentence, page))
            sentence = ""
    return blocks


def _block(token, sentence, page):
    if instruction := INSTRUCTION.match(sentence):
        return Block(token.info, token.content, instruction[1].lower(), instruction[2])
    if token.info == "sh":
        return Block("sh", token.content, "run")
    assert token.info == "text", f"{page}:{token.map[0] + 1}: say which file to save this as"
    return Block("text", token.content, "read")


def commands_in(block):
    """The arguments of each call of coursegen."""
    if block.action != "run":
        return []
    calls = re.findall(r"(?:^|&& )coursegen (.*)", block.text, re.MULTILINE)
    return [shlex.split(call, comments=True) for call in calls]


def write_file(block, site):
    text = block.text
    if block.action == "add":
        text = (site.root / block.path).read_text("utf-8") + "\n" + text
    site.write(block.path, text)


def follow(page, site):
    """Writes the page's files and runs its commands, in the page's order."""
    for path in OWN_PICTURE.findall(text_of(page)):
        site.write(path, png())
    for block in blocks_of(page):
        if block.path:
            write_file(block, site)
        for arguments in commands_in(block):
            command = shlex.join(["coursegen", *arguments])
            if not NOT_FOLLOWED.search(command):
                with chdir(site.root):
                    assert main(arguments) == 0, command
