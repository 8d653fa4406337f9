"""Templates mean the same when they are compiled to quicker code."""

from types import SimpleNamespace

import pytest
from jinja2 import Environment, FunctionLoader, pass_context
from markupsafe import Markup, escape

from coursegen.render.label import Label
from coursegen.render.template_code import QuickCode, printed
from coursegen.render.theme import builtin_theme

BUILT_IN = f"{builtin_theme()}/templates/a.html"


def rendered(source, path, variables, generator=None):
    environment = Environment(
        loader=FunctionLoader(lambda _: (source, path, None)), autoescape=True
    )
    environment.code_generator_class = generator or environment.code_generator_class
    return environment.get_template("a").render(variables)


@pytest.mark.parametrize(
    "source",
    [
        "{{ html(_('a(') ~ (1 + 2), b=html('<c>'), class=1).upper()[1:] }}",
        "{% for x in ([[]], []) recursive %}{{ loop.depth }}{{ loop(x) }}<br>{% endfor %}",
        "{% macro bold(x) %}<b>{{ x }}</b>{% endmacro %}{{ bold(bold(lesson.title)) ~ '<' }}",
        "{% macro box() %}<p>{{ caller() }}{% endmacro %}{% call box() %}{{ _(1) }}{% endcall %}",
        "{% set held %}{{ lesson.title }}{% endset %}{{ held }}{{ held + '<' }}{{ options.kind }}",
        "{% block a %}<i>{{ lesson.title.upper() }}{% endblock %}{{ self.a() }}",
    ],
)
def test_a_built_in_template_gives_what_it_gave(source):
    variables = dict.fromkeys(("html", "_"), lambda *args, **kwargs: f"{args}{kwargs}")
    variables |= {"lesson": SimpleNamespace(title="a < b"), "options": {"kind": "'"}}
    assert rendered(source, BUILT_IN, variables, QuickCode) == rendered(source, BUILT_IN, variables)


def test_a_sites_template_may_use_the_same_names_otherwise():
    variables = {"lesson": {"title": "<"}, "html": pass_context(lambda context: context.name)}
    source = "{{ lesson.title }} {{ html() }} {{ html.missing is defined }}"
    assert rendered(source, "/site/a.html", variables, QuickCode) == "&lt; a False"


def test_each_value_is_printed_as_markupsafe_escapes_it():
    class Word(str):
        pass

    values = [f"a{chr(code)}" for code in range(300)]
    values += [Markup("<b>"), Label("<", Markup("<i>"), "<"), Word("<"), ["<"], 5, 0.5, True, None]
    assert [printed(value) for value in values] == [escape(value) for value in values]
