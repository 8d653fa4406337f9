"""The quick ways through the Markdown parser give what the parser alone gives."""

import random

from markdown_it import MarkdownIt

from coursegen.markup.markdown import dialect
from coursegen.markup.markdown.dispatch import dispatch_plugin
from coursegen.markup.markdown.simple_lines import simple_html


def test_simple_lines_match_the_parser():
    rng = random.Random(3)
    pieces = [
        *"ab1نص网格。（_*`\n .!>]{\"'\t",
        "**",
        "**a**",
        "*b c*",
        "`x`",
        "`a*b <`",
        " ",
        "word",
    ]
    taken = 0
    for _ in range(30_000):
        text = "".join(rng.choices(pieces, k=rng.randrange(1, 9))).strip()
        if (html := simple_html(text)) is not None:
            taken += "<" in html
            as_parsed = dialect().renderInline(text).replace("&quot;", '"').replace("&gt;", ">")
            assert html.replace("&gt;", ">") == as_parsed, text
    assert taken > 3000


def test_dispatching_rules_changes_nothing():
    rng = random.Random(4)
    stock, quick = MarkdownIt().enable("table"), MarkdownIt().enable("table").use(dispatch_plugin)
    pieces = [
        *"\n\n\n*_`[]()!<>&\\#-+=|~ \ta",
        "    ",
        "1. ",
        "```",
        "---",
        "[a]: b",
        "<div>",
        "&amp;",
        "|-|",
        "word",
    ]
    for _ in range(4000):
        text = "".join(rng.choices(pieces, k=rng.randrange(1, 20)))
        assert quick.render(text) == stock.render(text), text
