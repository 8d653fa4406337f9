"""Each shortcut gives what the long way gives."""

import random

import pytest
from harness import REPOSITORY
from markdown_it import helpers
from markdown_it.ruler import Ruler
from markdown_it.rules_block import StateBlock
from selectolax.lexbor import LexborHTMLParser

from coursegen.content.directive import directives_of
from coursegen.markup import allowlist, fragments, highlight
from coursegen.markup.markdown import blocks, dialect, dispatch
from coursegen.markup.markdown.reading import Reading
from coursegen.markup.writer import Writer

SAMPLES = [
    "coursegen/markup/bidi.py",
    "themes/default/js/questions/choice.js",
    "themes/default/templates/base.html",
    "tests/install-tools",
]
PIECES = [
    *("word", "كلمة", "词", " ", " ", "\n", "\n", "\n\n", "    ", "\t", "  \n", "\\", "\u00a0"),
    *("*", "**", "_", "~~", "`", "```", "~~~", "$", "$$", "\\(", "\\)", "\\[", "\\]", "&amp;", "&"),
    *("[", "]", "](a)", "![", "(a b.png)", "{alt=x}", "[^n]", "[^n]: ", "[r]: /u", "[r]", "!", "@"),
    *("# ", "> ", "- ", "+ ", "1. ", "٢. ", "---", "===", "|", "|a|b|\n|-|-|\n", ": ", ":::", "%"),
    *(":::note", "<b>", "</b>", "<div>", "<!--", "-->", "<https://a.b>", "https://a.b/c"),
    *("[a](", "[a](b", ")", ' "t")'),
]


def texts(count):
    chance = random.Random(1)
    return ["".join(chance.choices(PIECES, k=chance.randint(1, 25))) for _ in range(count)]


def rendered(parser, text):
    return parser.render(text, {"reading": Reading(directives_of(()))})


@pytest.mark.parametrize("language", ["python", "rust", "js", "java", "bash", "csharp", "ruby"])
def test_a_quick_lexer_gives_the_same_colours(language, monkeypatch):
    codes = [(REPOSITORY / path).read_text("utf-8")[:2500] for path in SAMPLES]
    codes.append('let a = r#"x"y"#; f"{a!r:>3} {b}" match x: 0x1F `t${u}` \'c\' /r/g')
    colours = []
    for threshold in (10**12, 0):
        monkeypatch.setattr(highlight, "_WORTH_QUICKENING", threshold)
        colours.append([highlight.highlight.__wrapped__(code, language) for code in codes])
    assert colours[0] == colours[1]


@pytest.mark.parametrize("language", ["python", "rust"])
def test_a_quick_lexer_takes_plain_code_in_one_step(language):
    quick = highlight.quick_lexer(type(highlight.lexer_for(language)))
    tokens = highlight.tokens_of("a = (b + c) * d;", quick())
    assert [text for _, text in tokens if text] == ["a = (b + c) * d;\n"]


def test_choosing_rules_changes_no_markdown(monkeypatch):
    chosen = [rendered(dialect(), text) for text in texts(1500)]
    for ruler in (dispatch.BlockRuler, dispatch.InlineRuler):
        monkeypatch.setattr(ruler, "getRules", Ruler.getRules)
    monkeypatch.setattr(blocks.State, "getLines", StateBlock.getLines)
    every_rule = dialect.__wrapped__()
    every_rule.helpers = helpers
    every_rule.inline.ruler2.push("nothing", lambda state: None)
    assert [rendered(every_rule, text) for text in texts(1500)] == chosen


def test_lines_are_marked_as_the_library_marks_them():
    for text in ["", " ", "\n", "a\n ", *texts(1500)]:
        own = vars(blocks.State(text, dialect(), {}, []))
        library = vars(StateBlock(text, dialect(), {}, []))
        assert {name: own[name] for name in library} == library


@pytest.mark.parametrize("tag", ["textarea", "xmp", "iframe", "svg><style", "b title='"])
def test_no_line_is_published_with_what_is_shown_as_text(site, tag):
    end = tag.rpartition("<")[2].split()[0]
    site.lesson("en/a.md", f"A <{tag}>[b](https://a.b)\n\n```py\nc\n```\n\n'></{end}></svg>")
    site.build()
    assert "data-line" not in (site.output / "en/c/a/index.html").read_text("utf-8")


def test_a_rule_that_is_added_later_is_tried():
    def at_sign(state, silent):
        if state.src[state.pos] != "@":
            return False
        state.pending += " at "
        state.pos += 1
        return True

    parser = dialect.__wrapped__()
    assert parser.renderInline("a@b") == "a@b"
    parser.inline.ruler.push("at_sign", at_sign)
    assert parser.renderInline("a@b") == "a at b"


def test_a_copied_paragraph_is_as_a_written_one(site, monkeypatch):
    site.lesson("en/a.md", "\n\n".join(text for text in texts(600) if "<" not in text))

    def page():
        site.build(cache=False)
        html = (site.output / "en/c/a/index.html").read_text("utf-8")
        return LexborHTMLParser(html).css_first("main").html

    copied = page()
    monkeypatch.setattr(Writer, "_copied", lambda *_: False)
    assert page() == copied


def test_a_field_that_skips_the_html_pass_is_as_one_that_takes_it(site, monkeypatch):
    lines = [text for text in texts(1500) if "\n" not in text and text.strip()]
    site.lesson("en/a.md", takeaways=lines)

    def published():
        site.build(cache=False)
        return [
            (site.output / "en/c" / name).read_bytes()
            for name in ("a/index.html", "-/search-0.json")
        ]

    skipped = published()
    monkeypatch.setattr(fragments, "_needs_no_pass", lambda *_: False)
    assert published() == skipped


@pytest.mark.parametrize(
    "html",
    [
        '<a href="javascript:x">a</a>',
        '<a href="x0123456789abcdef:x">a</a>',
        '<p href="https://a.b">a</p>',
        '<p id="a" onclick="x">a</p>',
        '<a href="https://a.b" ping="https://c.d">a</a>',
        "<base>",
        "<body>",
    ],
)
def test_only_harmless_tags_skip_the_sanitiser(html):
    assert allowlist.sanitise(html) != html
