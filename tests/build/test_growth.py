"""Work grows no faster than the input. It is counted in calls, characters and bytes, never timed."""

import sys

import pytest

from coursegen.markup.highlight import highlight, lexer_for
from coursegen.pipeline.build import Options, open_build
from coursegen.revisions.skeleton import code_skeleton


def steps_to_compile(site):
    """The lines of Python that run, in coursegen and in its libraries."""
    steps = 0

    def count(*_):
        nonlocal steps
        steps += 1
        return count

    before = sys.gettrace()
    sys.settrace(count)
    try:
        with open_build(site.root, Options(use_cache=False, jobs=1)) as build:
            assert build.ok
    finally:
        sys.settrace(before)
    return steps


def numbered(pattern, count):
    return "".join(pattern.format(index) for index in range(count))


BODIES = {
    "footnotes": lambda count: numbered("A.[^{0}]\n\n[^{0}]: B.\n\n", count),
    "links to anchors": lambda count: numbered("## S{0}\n[a](#S{0})\n", count),
    "unclosed citations": lambda count: ("[^" + "a" * 40) * count + "\n\n[^b]: B.",
    "continued blocks": lambda count: numbered("```sql run continue\n{}\n```\n", count),
    "tabs in an outdated lesson": lambda count: numbered("## S{}\n:::tabs\n### T\n:::\n", count),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", BODIES)
def test_each_further_part_costs_the_same(site, name):
    site.lesson("en/a.md")
    site.lesson("de/a.md")
    site.accept()
    steps = []
    for count in (1, 50, 100, 150):
        site.lesson("en/a.md", BODIES[name](count))
        steps.append(steps_to_compile(site))
    _, small, middle, large = steps
    assert large - middle < 1.01 * (middle - small)


def test_a_page_holds_each_continued_block_once(site):
    site.lesson(
        "en/a.md", "```python run\nfirst = 1\n```\n" + "```python run continue\n2\n```\n" * 9
    )
    assert site.problems() == []
    programs = [box["data-program"] for box in site.page("en/a").select("[data-run]")]
    assert ["first" in program for program in programs] == [True] + [False] * 9


def test_a_lexer_is_spared_long_runs_of_spaces(monkeypatch):
    lengths = []
    lexer = type(lexer_for("c"))
    lex = lexer.get_tokens_unprocessed

    def measured(self, text, *rest):
        lengths.append(len(text))
        assert len(text) < 200
        return lex(self, text, *rest)

    monkeypatch.setattr(lexer, "get_tokens_unprocessed", measured)
    spaces = " " * 24_000
    code = f'x{spaces}= "{spaces}";' + "\n" * 99 + "return 1;"
    html = highlight(code, "c")
    assert html.startswith(f'x{spaces}= <span class="s">"{spaces}"</span>;\n')
    assert html.endswith('\n<span class="k">return</span> <span class="m">1</span>;')
    assert [line.number for line in code_skeleton(code, "c")] == [0, 99]
    assert lengths
