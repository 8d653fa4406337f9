"""Content cannot run script, or publish what is outside its course."""

import random
import re

import pytest
from harness import snapshot
from selectolax.lexbor import LexborHTMLParser

HOSTILE = [
    "<script>alert(1)</script>",
    "<img src=x onerror=alert(1)>",
    '<a href=" jav&#x09;ascript:alert(1)">x</a>',
    "[x](javascript:alert(1))",
    "[x](data:text/html,alert(1))",
    '<svg onload="alert(1)"><script>alert(1)</script></svg>',
    '<svg><a xlink:href="javascript:alert(1)"><text>x</text></a></svg>',
    '<svg><use href="data:image/svg+xml,alert(1)"/><animate attributeName="href" values="javascript:alert(1)"/></svg>',
    "<svg><style>a{background:url(https://example.org/alert)}</style></svg>",
    '<math><mi href="javascript:alert(1)">x</mi><mtext><table><mglyph><style><img src=x onerror=alert(1)></style></math>',
    '<iframe src="https://www.youtube.com.example.org/alert"></iframe>',
    '<iframe srcdoc="<script>alert(1)</script>"></iframe>',
    '<form action="javascript:alert(1)"><button>x</button></form>',
    '<object data="javascript:alert(1)"></object><embed src="javascript:alert(1)">',
    '<meta http-equiv="refresh" content="0;url=javascript:alert(1)"><base href="javascript:alert(1)">',
    '<body onload="alert(1)">',
    '<p style="position:fixed;background:url(javascript:alert(1))">x</p>',
    '<div data-quiz data-exercise data-action="run" id="cg-main">x</div>',
    '<video poster="javascript:alert(1)"><source src="javascript:alert(1)"></video>',
    '<div class="code-block"><pre onclick="alert(1)">x</pre></div>',
    '<noscript><p title="</noscript><img src=x onerror=alert(1)>"></noscript>',
]
ACTIVE_TAGS = {
    "script",
    "object",
    "embed",
    "form",
    "button",
    "meta",
    "base",
    "link",
    "animate",
    "set",
    "iframe",
}


def assert_inert(html):
    for node in LexborHTMLParser(f"<body>{html}").body.traverse():
        assert node.tag not in ACTIVE_TAGS, html
        assert node.tag != "style" or "alert" not in node.text(), html
        for name, value in node.attributes.items():
            assert not name.startswith(("on", "data-")) or name in ("data-lang", "data-tabs"), html
            if name in ("href", "src", "poster", "style", "id"):
                assert not re.search(
                    r"^\s*(javascript|data:text)|url\(j|fixed|^cg-main", value or ""
                ), html


def test_hostile_markup_is_removed_with_a_warning(compile_many):
    for source, result in zip(HOSTILE, compile_many(HOSTILE), strict=True):
        assert_inert(result.html.replace("\0i\0", ""))
        assert "removed-markup" in [problem.code for problem in result.problems], source


@pytest.mark.parametrize("key", ["markdown", "html"])
def test_tag_soup_lets_no_script_through(compile_many, key):
    rng = random.Random(key)
    pieces = [piece for source in HOSTILE for piece in re.split(r"(?=<)", source)]
    pieces += [
        "\n\n",
        '"',
        "`",
        "<!--",
        "-->",
        "<svg>",
        "</svg>",
        "<math>",
        "</math>",
        "<foreignObject>",
        "\n:::tip ",
        "<pre>",
    ]
    soups = ["".join(rng.choices(pieces, k=rng.randrange(2, 14))) for _ in range(600)]
    for result in compile_many(soups, key=key):
        assert_inert(result.html.replace("\0i\0", ""))


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_no_text_is_lost(compile_many, lang):
    rng = random.Random(lang)
    shapes = [
        "{}", "**{}**", "`{}`", "\n\n## {}\n\n", "\n\n- {}\n", "\n\n> {}\n\n", "\n:::tip {}\n", "\n:::figure {}\n", "\n:::\n{}",
        "\n:::tabs\n{}", "<{}>", "<div>{}", "</div>{}", '\n\n<div markdown="1">\n{}', "<font>{}</font>", "<button>{}</button>",
        "\n\n```py\n{}\n```\n\n", "[{}](gone.md)", "C++ {} نص", "<textarea>{}", "<!-- {}", "<details><summary>{}", "<td>{}",
        "\n\n|{}|\n|-|\n\n", "<select>{}", "<svg>{}",
    ]  # fmt: skip
    documents = [
        " ".join(rng.choice(shapes).format(f"w{n}x") for n in range(10)) for _ in range(400)
    ]
    for source, result in zip(documents, compile_many(documents, lang), strict=True):
        assert set(re.findall(r"w\dx", result.body.text)) == {f"w{n}x" for n in range(10)}, source


def test_every_field_stays_text(site, page, host):
    attack = '</script></title></textarea>"\'><img src=x onerror="window.hit=1"><script>window.hit=1</script>{{7*7}}'
    checks = [{"id": attack, "test": attack}]
    site.write("coursegen.yaml", {"title": attack, "description": attack, "license": attack})
    site.write(
        "courses/c/course.yaml",
        {"title": attack, "authors": [attack], "sections": [{"title": attack, "lessons": ["a"]}]},
    )
    site.lesson(
        "en/a.md",
        f"## {attack}\n\n$\\text{{<script>window.hit=1</script>}}$",
        title=attack,
        summary=attack,
        further=[{"title": attack, "url": "javascript:window.hit=1"}],
        quiz=[{"id": attack, "q": attack, "accept": [attack]}],
        exercise={
            "kind": "python",
            "title": attack,
            "starter": attack,
            "solution": attack,
            "checks": checks,
        },
    )
    assert site.build().ok
    for file in site.output.rglob("*.html"):
        tree = LexborHTMLParser(file.read_text("utf-8"))
        assert not tree.css("[onerror], [href^=javascript]"), file
        assert not [
            script for script in tree.css("script:not([type$=json])") if "hit" in script.text()
        ], file
    page.goto(f"{host(site.output)}en/c/a/")
    assert page.evaluate("window.hit") is None
    assert page.text_content("h1") == page.input_value("textarea") == attack


def test_content_cannot_cover_the_theme(site, page, host):
    cover = "position:absolute;inset:-900px;z-index:99999;margin:-900px;width:9000px;height:9000px;background:white"
    site.lesson("en/a.md", f'<a id="cover" href="https://example.org/" style="{cover}">x</a>')
    assert site.build().ok
    page.goto(f"{host(site.output)}en/c/a/")
    for selector in (".brand", "[data-entry]"):
        page.hover(selector, timeout=2000)
        assert page.locator("#cover:hover").count() == 0


def test_ordinary_html_stays(site, render):
    site.write("courses/c/assets/clip.mp4", b"mp4")
    site.write("coursegen.yaml", "embeds: ['*.example.org']\n")
    page = render(
        '<details open><summary>More</summary><kbd>K</kbd></details>\n<video src="clip.mp4"></video>\n'
        '<iframe src="https://media.example.org/1" title="Film" allowfullscreen></iframe>\n'
        '<input type="checkbox" id="c"><label for="c">Done</label><span style="color:red">red</span>'
    )
    assert page.codes == []
    for selector in (
        "details[open] kbd",
        "video[controls][src$='.mp4']",
        "iframe[sandbox]",
        "input#c + label[for=c]",
        "[style]",
    ):
        assert page.body.select_one(selector), selector


@pytest.mark.parametrize(
    "name",
    [
        "../../../secret.txt",
        "{root}/secret.txt",
        "link.txt",
        "linked/secret.txt",
        ".env",
        "%2e%2e/%2e%2e/%2e%2e/secret.txt",
        "../../d/en/secret.txt",
    ],
)
def test_files_outside_the_course_are_never_published(site, name):
    for path in ("secret.txt", "courses/c/en/.env", "courses/d/en/secret.txt"):
        site.write(path, "TOP-SECRET")
    (site.root / "courses/c/en/link.txt").symlink_to(site.root / "secret.txt")
    (site.root / "courses/c/en/linked").symlink_to(site.root)
    name = name.format(root=site.root)
    site.lesson("en/a.md", f"[x]({name}) ![x]({name})")
    assert "missing-asset" in [problem.code for problem in site.problems()]
    assert not any(b"TOP-SECRET" in data for data in snapshot(site.output).values())
    site.lesson("en/a.md", f"```text file={name}\n```")
    assert "missing-file" in [problem.code for problem in site.problems()]


@pytest.mark.parametrize(
    "name", ["demo.html", "demo.xml", "demo.js", "demo.php.xhtml", "demo.svgz"]
)
def test_files_that_could_run_are_downloads(site, render, name):
    site.write(f"courses/c/assets/{name}", "<script>alert(1)</script>")
    link = render(f"[file]({name})").body.a
    assert link["download"] == name
    assert re.fullmatch(r"[\w-]+\.\w{12}\.bin", link["href"].rpartition("/")[2])
