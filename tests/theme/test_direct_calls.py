"""The built-in templates mean the same with their calls rewritten."""

import pytest
from jinja2 import Environment, FunctionLoader

from coursegen.render.direct_calls import DirectCalls
from coursegen.render.theme import builtin_theme


@pytest.mark.parametrize(
    ("source", "rewritten"),
    [
        ("{{ html(_('a(') ~ (1 + 2), b=html('c')).upper()[1:] }}", 3),
        ("{% for x in (1, 2) if not html(x) is number %}{{ '-' ~ _(x) | length }}{% endfor %}", 2),
        ("{% macro number(x) %}[{{ x }}]{% endmacro %}{{ number(2) }} {{ {'html': _}.html(1) }}", 1),
        ("{% macro html() %}{{ caller() }}{% endmacro %}{% call html() %}{{ _(1) }}{% endcall %}", 1),
    ],
)  # fmt: skip
def test_a_call_gives_what_it_gave(source, rewritten):
    path = f"{builtin_theme()}/templates/a.html"
    loader = FunctionLoader(lambda _: (source, path, None))
    plain = Environment(loader=loader)
    direct = Environment(loader=loader, extensions=[DirectCalls])
    functions = dict.fromkeys(("html", "_"), lambda *args, **kwargs: f"{args}{kwargs}")
    assert direct.get_template("a").render(functions) == plain.get_template("a").render(functions)
    assert repr(direct.parse(source, "a", path)).count("called_with") == rewritten
    assert "called_with" not in repr(direct.parse(source, "a", "/site/a.html"))
