"""A site's own directives, and the names of the built-in ones."""

from zipfile import ZipFile

import pytest

CARD = (
    '<section class="card" data-level="{{ options.get("level", "") }}">'
    "<h3>{{ title }}</h3>{{ body }}</section>"
)


def component(site, name, template):
    site.write(f"themes/default/templates/components/{name}.html", template)


def test_one_template_serves_the_page_print_and_a_package(site):
    body = ':::card A *bold* idea {level="very high"}\nSee [b](b.md).\n:::card\nInner.\n:::\n:::'
    site.lesson("en/a.md", body)
    site.lesson("en/b.md")
    assert site.problems() == []
    assert site.page("en/a").select_one(".callout-label").text == "card"

    component(site, "card", CARD)
    assert site.problems() == []
    for path, href in (("en/a", "../../../en/c/b/"), ("en/-/print", "#cg-2")):
        outer, inner = site.page(path).select(".prose section.card")
        assert (outer.h3.decode_contents(), outer["data-level"]) == (
            "A <em>bold</em> idea",
            "very high",
        )
        assert (outer.a["href"], inner.p.text) == (href, "Inner.")
    assert site.run("export", "scorm", "-o", "c.zip").returncode == 0
    assert b'<section class="card" data-level="very high">' in ZipFile(site.root / "c.zip").read(
        "en/c/a/index.html"
    )


def test_print_may_have_its_own_template_and_a_built_in_name_may_be_taken(site):
    component(site, "tip", "<p class='mine'>{{ title }}</p>")
    site.write(
        "themes/default/templates/print/components/tip.html", "<p class='paper'>{{ title }}</p>"
    )
    site.lesson("en/a.md", ":::tip Hello\n:::")
    assert site.problems() == []
    assert [tag["class"] for tag in site.page("en/a").select(".prose p")] == [["mine"]]
    assert [tag["class"] for tag in site.page("en/-/print").select(".prose p")] == [["paper"]]


def test_content_stays_text_wherever_a_component_prints_it(site):
    component(
        site,
        "box",
        """<div class="box" title="{{ title }}" data-body='{{ body }}' style="color: {{ options.colour }}">
        <!-- {{ body }} --><a href="{{ options.url }}">{{ options.label }}</a>
        <a href="{{ options.first }}{{ options.second }}">{{ title }}</a>
        <a href="{{ options.safe }}">ok</a><textarea>{{ body }}</textarea></div>""",
    )
    title = """<span title=" onclick=go() ">"x" onfocus="go()</span>"""
    options = (
        """url=" JavaScript:go()" label="<img src=x onerror=go()>" first=javascript second=:go()"""
    )
    options += ' colour="red;position:fixed" safe=https://example.org/?a=1&b=2'
    body = """' onblur='go() <b title="--></textarea><img src=x>">b</b> <script>go()</script>"""
    site.lesson("en/a.md", f":::box {title} {{{options}}}\n{body}\n:::")
    assert [item.code for item in site.problems()] == ["removed-markup"]
    box = site.page("en/a").select_one(".box")
    assert box.attrs == {
        "class": ["box"],
        "title": '"x" onfocus="go()',
        "data-body": "' onblur='go() b",
        "style": "color: ",
    }
    assert [(tag.name, tag.get("href")) for tag in box.find_all(True)] == [
        ("a", ""),
        ("a", "javascript"),
        ("span", None),
        ("a", "https://example.org/?a=1&b=2"),
        ("textarea", None),
    ]
    assert box.a.text == "<img src=x onerror=go()>"


@pytest.mark.parametrize(
    "place",
    [
        "<p class={{ title }}>",
        "<p {{ title }}>",
        "<{{ title }}>",
        '<p onclick="{{ title }}">',
        '<iframe srcdoc="{{ body }}"></iframe>',
        "<script>{{ title }}</script>",
        "<style>{{ title }}</style>",
    ],
)
def test_a_place_that_cannot_be_made_safe_is_refused_at_its_line(site, place):
    component(site, "box", f"<p>Fine: {{{{ title }}}}</p>\n{place}")
    site.lesson("en/a.md", ":::box A\n:::")
    [fault] = site.problems()
    assert (fault.code, fault.path, fault.line) == (
        "theme",
        "themes/default/templates/components/box.html",
        2,
    )


def test_a_slip_in_a_name_is_warned_of_and_another_name_is_not(site):
    component(site, "card", CARD)
    slips = {"tpi": "tip", "warnig": "warning", "Tabs": "tabs", "figures": "figure", "crad": "card"}
    others = ["info", "challenge", "Note", "example", "task", "hint", "discussion"]
    site.lesson("en/a.md", "".join(f":::{name}\nText.\n:::\n" for name in [*slips, *others]))
    found = site.problems()
    assert {item.code for item in found} == {"unknown-directive"}
    assert [(item.line, item.subject, item.hint.split("'")[1]) for item in found] == [
        (4 + 3 * index, name, f":::{meant}") for index, (name, meant) in enumerate(slips.items())
    ]
