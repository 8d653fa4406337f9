"""The literate-nav plugin's outline, which is a list in a Markdown file."""

from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

_LISTS = ("ul", "ol")


def nav_entries(markdown: str) -> list[Any]:
    """The file's last list, as `nav` would have it."""
    tree = SyntaxTreeNode(MarkdownIt().parse(markdown))
    lists = [node for node in tree.children if node.tag in _LISTS]
    return [_entry(item) for last in lists[-1:] for item in last.children]


def _entry(item: SyntaxTreeNode) -> Any:
    own = [node for child in item.children if child.tag == "p" for node in child.walk()]
    title = "".join(node.content for node in own if node.type in ("text", "code_inline"))
    pages = [unquote(str(node.attrs["href"])) for node in own if node.type == "link"]
    lists = [child for child in item.children if child.tag in _LISTS]
    if lists:
        return {title: [*pages, *(_entry(inner) for each in lists for inner in each.children)]}
    if pages:
        return {title: pages[0]}
    # A pattern, such as `*.md` or `guide/*`, stands for the rest of its folder.
    return title.partition("/*")[0]
