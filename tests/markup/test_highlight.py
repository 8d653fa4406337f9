import pytest
from harness import REPOSITORY
from pygments.lexers import get_lexer_by_name

from coursegen.markup import lexer_index

SAMPLES = [
    "coursegen/markup/bidi.py",
    "themes/default/js/i18n.js",
    "themes/default/templates/base.html",
    "Makefile",
]


@pytest.mark.parametrize(
    "language",
    [
        "python",
        "pycon",
        "js",
        "html",
        "css",
        "sql",
        "bash",
        "r",
        "yaml",
        "ruby",
        "c",
        "rust",
        "java",
        "php",
    ],
)
def test_an_indexed_lexer_gives_the_same_tokens(language):
    indexed, stock = get_lexer_by_name(language), get_lexer_by_name(language)
    lexer_index.index_rules(indexed)
    for name in SAMPLES:
        code = (REPOSITORY / name).read_text("utf-8")
        assert list(indexed.get_tokens_unprocessed(code)) == list(
            stock.get_tokens_unprocessed(code)
        )
    if language == "python":
        assert indexed._tokens["root"] != stock._tokens["root"], "the index was not used"
