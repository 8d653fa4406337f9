import pytest
from harness import png
from importing.moving import Move

CONFIG = """\
site_name: Bread
site_url: https://bread.example/
site_author: The bakery
copyright: "&copy; <b>Us</b>"
extra: {oven: {heat: 220}}
markdown_extensions:
  - pymdownx.keys
  - pymdownx.mark
  - pymdownx.caret
  - pymdownx.tilde
  - pymdownx.emoji:
      emoji_index: !!python/name:material.extensions.emoji.twemoji
  - pymdownx.snippets: {base_path: [code]}
plugins:
  - macros
  - redirects: {redirect_maps: {old/yeast.md: dough/rising.md}}
  - i18n:
      languages:
        - {locale: ar, site_name: خبز, nav_translations: {Dough: العجين}}
        - {locale: en, default: true}
nav:
  - index.md
  - Dough:
      - dough/index.md
      - Deeper: [dough/rising.md]
      - Last: _last page.md
  - Shop: https://shop.example/
"""
CODE = "a = 1\n# --8<-- [start:two]\nb = 2\n# --8<-- [end:two]\nc = 3\n"
CASES = {
    "admonitions": (
        '!!! info "Mind *this*"\n\n    One.\n\n    !!! example\n        Two.\n\nAfter.',
        ":::note Mind *this*\nOne.\n\n:::note Example\nTwo.\n:::\n:::\n\nAfter.",
    ),
    "in a list": (
        "1. Mix.\n\n    !!! danger\n        Hot.\n\n2. Bake.",
        "1. Mix.\n\n    :::caution\n    Hot.\n    :::\n\n2. Bake.",
    ),
    "in a quote": ("> !!! tip\n>     One.\n>\n>     Two.", "> :::tip\n> One.\n>\n> Two.\n> :::"),
    "folded": (
        '???+ question "Why?"\n    So.',
        "<details open>\n<summary>Why?</summary>\n\nSo.\n\n</details>",
    ),
    "slashes": (
        "/// tip | Docs\n    attrs: {}\n\n```rust\n///\n/// note\n```\n\n///",
        ":::tip Docs\n```rust\n///\n/// note\n```\n:::",
    ),
    "tabs": (
        '=== "A"\n    ## Inner\n\n=== "B"\n\n    Two.\n\n===! "C"\n    Three.',
        ":::tabs\n### A\n\n#### Inner\n\n### B\n\nTwo.\n:::\n\n:::tabs\n### C\n\nThree.\n:::",
    ),
    "slashed tabs": (
        "//// tab | A\n\n/// note\nOne.\n///\n\n////\n\n//// tab | B\nTwo.\n////",
        ":::tabs\n### A\n\n:::note\nOne.\n:::\n\n### B\n\nTwo.\n:::",
    ),
    "fence options": (
        '``` { .py title="a b" hl_lines="1 2" linenums="1" }\nx\ny\n```',
        '```py title="a b" highlight=1-2 numbers\nx\ny\n```',
    ),
    "highlights beyond the end": (
        '```py hl_lines="1-3"\nx\n```\n\n{* code/b.py hl[99] *}',
        "```py highlight=1\nx\n```\n\n```python file=assets/code/b.py\n```",
    ),
    "a script's tabs": (
        '<div role="tablist" data-tabs id="t">\n<button role="tab"><b>A</b></button>\n<p role="tabpanel" tabindex=0 hidden>B</p>\n</div>',
        '<div id="t">\n<b>A</b>\n<p>B</p>\n</div>',
    ),
    "a form": ("<form>\n<textarea>\n```\n</textarea>\n</form>", "<!-- Not imported: <form>\n<textarea>\n```\n</textarea>\n</form> -->"),
    "a link in HTML": ("<center>\nBy [us](https://a.example).\n</center>", '<center markdown="1">\nBy [us](https://a.example).\n</center>'),
    "an anchor in a heading": ('## <a name="rye"></a>Rye', "## Rye {#rye}"),
    "a section of a file": (
        '```py\n--8<-- "a.py:two"\n```',
        "```py file=assets/code/a.py lines=3\n```",
    ),
    "a file among code": (
        '```py\nif x:\n    --8<-- "a.py"\n```',
        "```py\nif x:\n    a = 1\n    b = 2\n    c = 3\n```",
    ),
    "variants": (
        "{* code/b.py ln[2:3] hl[3] *}",
        "```python file=assets/code/b.py lines=2-3 highlight=2\n```",
    ),
    "included Markdown": ('--8<-- "tip.txt"', ":::tip\nShared.\n:::"),
    "inline": (
        "++ctrl+c++ ==hot== H~2~O x^2^ :bread: `#!py x` {{ oven.heat }} 10:30:15",
        "<kbd>Ctrl</kbd>+<kbd>C</kbd> <mark>hot</mark> H<sub>2</sub>O x<sup>2</sup> 🍞 `x` 220 10:30:15",
    ),
    "attributes": (
        "## Crust {: .big #top-crust }\n\n[a](https://a.example){target=_blank} ![b](loaf.png){ width=9 loading=lazy }",
        "## Crust {#top-crust}\n\n[a](https://a.example) ![b](assets/loaf.png){width=9}",
    ),
    "stray words among attributes": ('![b](loaf.png){align=right : width=9}', "![b](assets/loaf.png){width=9}"),
    "icons": (
        ":material-bread: Loaf :material-check: [:fontawesome-brands-git-alt:](https://a.example)",
        "Loaf ✓ [git alt](https://a.example)",
    ),
    "captions": (
        "<figure markdown>\n![b](loaf.png)\n<figcaption>By [us](index.md).\n</figure>",
        '<figure markdown="1">\n![b](assets/loaf.png)\n<figcaption markdown="1">By [us](index.md).\n</figcaption></figure>',
    ),
    "dark mode": ("![b](dark.png#only-dark)\n![b](loaf.png#only-light)", "![b](assets/loaf.png)"),
    "terminal": (
        '<div class="termy">\n\n```console\n$ <font color="red">bake</font> &gt; a\n---> 100%\n```\n\n</div>',
        "```console\n$ bake > a\n```",
    ),
    "a loop in an element": (
        "<div>\n{% for a in b %}\n\n{{ a }}\n{% endfor %}\n</div>",
        "<div>\n<!-- Not imported: {% for a in b %}\n{{ a }}\n{% endfor %} -->\n</div>",
    ),
    "after HTML": ('<div id="a"></div>\n## B { #b title="\\"c\\"" }', '<div id="a"></div>\n\n## B {#b}'),
    "abbreviations": ("A GMO, a GMO.\n\n*[GMO]: Modified", 'A <abbr title="Modified">GMO</abbr>, a GMO.'),
    "links": (
        '[a](dough/index.md) [b](dough/rising/#cafe-au-lait) [c](<_last page.md>) <a href="https://bread.example/dough/">d</a> [e]\n\n[e]: old/yeast.md',
        '[a](dough.md) [b](dough/rising.md#café--au-lait) [c](last-page.md) <a href="dough.md">d</a> [e]\n\n[e]: dough/rising.md',
    ),
}  # fmt: skip
UNTOUCHED = """\
Odd   spacing,\x20\x20
*  and a `==list== [x](no.md)` with https://a.example/~b~c and `a^b^c`.

~~~text
!!! note
    ==x== [y](loaf.png)


=== "Z"
~~~

    !!! indented
"""
LOSSES = """\
# Losses

!!! note
    See [this](nowhere.md).

    --8<-- "absent.md"

::: bakery.oven
    options: {}

{% for loaf in loaves %}
{{ loaf }}
{% endfor %}

<script>
bake()
</script>
"""


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    files = {
        "mkdocs.yml": CONFIG,
        "LICENSE": "Attribution-ShareAlike 4.0 International",
        "code/a.py": CODE,
        "code/b.py": "a\nb\nc\n",
        "code/tip.txt": "!!! tip\n    Shared.\n",
        "docs/loaf.png": png(),
        "docs/unused.png": png(),
        "docs/index.md": "# Welcome\n\n!!! tip\n    One.\n",
        "docs/index.ar.md": '# أهلا\n\n!!! tip "نصيحة"\n    واحد.\n',
        "docs/dough/index.md": "## Dough\n\n### Flour\n\nText.\n",
        "docs/dough/index.ar.md": "## العجين\n\nنص.\n",
        "docs/dough/rising.md": "---\ndescription: Wait.\nhide: toc\n---\n# Rising\n\n## Café & au lait\n",
        "docs/_last page.md": "No heading.\n",
        "docs/logo.md": "![Logo](loaf.png)\n\n# Late\n\nText.\n",
        "docs/untouched.md": f"# T\n\n{UNTOUCHED}",
        "docs/losses.md": LOSSES,
    }
    files |= {f"docs/case-{at}.md": f"# T\n\n{old}\n" for at, (old, _) in enumerate(CASES.values())}
    move = Move(tmp_path_factory.mktemp("mkdocs"), files).run()
    move.problems = move.site.problems()
    return move


@pytest.mark.parametrize("name", CASES)
def test_markup_is_rewritten(moved, name):
    body = moved.text(f"en/case-{list(CASES).index(name)}.md").partition("# T\n\n")[2]
    assert body == CASES[name][1] + "\n"


def test_what_needs_no_change_keeps_its_bytes(moved):
    assert moved.text("en/untouched.md").endswith(UNTOUCHED)


def test_the_build_warns_only_of_what_was_broken_before(moved):
    assert [(item.path, item.code) for item in moved.problems] == [
        ("courses/c/en/losses.md", "broken-link")
    ]


def test_the_settings_come_over(moved):
    settings = moved.settings
    assert settings["title"] == {"en": "Bread", "ar": "خبز"}
    assert (settings["license"], settings["authors"]) == ("CC BY-SA 4.0. © Us", ["The bakery"])
    assert "ShareAlike" in moved.text("LICENSE")
    assert settings["sections"][:-1] == [
        {"lessons": ["index"]},
        {
            "id": "dough",
            "title": {"en": "Dough", "ar": "العجين"},
            "lessons": ["dough"],
            "sections": [
                {"id": "deeper", "title": "Deeper", "lessons": ["dough/rising"]},
                {"lessons": ["last-page"]},
            ],
        },
    ]
    assert "losses" in settings["sections"][-1]["lessons"]
    assert moved.front("en/losses.md") == {"kind": "page"}
    assert not (moved.site.root / "courses/c/assets/unused.png").exists()


def test_titles_come_from_headings_or_the_outline(moved):
    assert moved.text("en/dough.md") == "# Dough\n\n## Flour\n\nText.\n"
    assert moved.text("en/logo.md").endswith("---\n\n# Late\n\n![Logo](assets/loaf.png)\n\nText.\n")
    assert moved.front("en/last-page.md")["title"] == "Last"
    assert moved.front("en/dough/rising.md")["summary"] == "Wait."


def test_each_loss_is_named_at_its_line_and_its_text_kept(moved):
    assert moved.listed("Links to nothing") == ["docs/losses.md:4: nowhere.md"]
    assert moved.listed("Files that the source names") == ['docs/losses.md:6: --8<-- "absent.md"']
    assert moved.listed("Text that a plugin")[1:] == [
        "docs/losses.md:8: ::: bakery.oven",
        "docs/losses.md:11: {% for loaf in loaves %}",
    ]
    assert moved.listed("Keys of front") == ["docs/dough/rising.md:3: hide: toc"]
    assert moved.listed("Scripts") == ["docs/losses.md:15: <script>"]
    assert moved.listed("Entries of the outline") == ["mkdocs.yml:27: https://shop.example/"]
    for kept in ("absent.md", "bakery.oven", "{{ loaf }}", "bake()"):
        assert kept in moved.text("en/losses.md")
        assert kept not in moved.site.page("en/losses").get_text()


def test_translations_that_line_up_are_tracked(moved):
    assert moved.listed("Translations that are behind") == [
        "docs/dough/index.ar.md:1: ar/dough: headings: 1, and 2 in the source"
    ]
    assert "Translations: 2 (1 tracked, 1 behind)" in moved.printed
    states = moved.states("ar")
    assert states["index"] == "current"
    assert states["dough"] == "outdated"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("dough/rising", "../../en/c/dough/rising/"),
        ("ar/dough", "../../ar/c/dough/"),
        ("old/yeast", "../../en/c/dough/rising/"),
        ("_last page", "../en/c/last-page/"),
    ],
)
def test_old_addresses_redirect(moved, old, new):
    assert f'url={new}"' in (moved.site.output / old / "index.html").read_text()


@pytest.mark.parametrize(
    ("config", "files"),
    [
        ("docs/en/mkdocs.yml", {"docs/en/docs/a.md": "# A", "docs/zh-hant/docs/a.md": "# 甲"}),
        ("mkdocs.yml", {"docs/en/a.md": "# A", "docs/zh_Hant/a.md": "# 甲"}),
    ],
)
def test_languages_are_found_by_folder(tmp_path, config, files):
    plugin = "plugins: {i18n: {docs_structure: folder, default_language: en, languages: {en: E, zh_Hant: Z}}}"
    settings = plugin if config == "mkdocs.yml" else "site_name: A"
    assert Move(tmp_path, files | {config: settings}).run().text("zh-Hant/a.md") == "# 甲\n"


def test_without_a_nav_the_folders_give_the_outline(tmp_path):
    names = ["b", "index", "first_steps/a", "first_steps/z", "more/a", "drafts/a"]
    files = {f"docs/{name}.md": "# T" for name in names}
    files["docs/first_steps/.pages"] = "nav: [z.md, ...]"
    sections = (
        Move(tmp_path, files | {"mkdocs.yml": "exclude_docs: drafts/"}).run().settings["sections"]
    )
    assert [(section.get("title"), section["lessons"]) for section in sections] == [
        (None, ["index", "b"]),
        ("First steps", ["first_steps/z", "first_steps/a"]),
        ("More", ["more/a"]),
    ]


def test_a_translated_label_gives_way_but_a_title_stays(tmp_path):
    def page(*titles):
        return "# T\n\n" + "".join(f"/// tip{title}\nText.\n///\n\n" for title in titles)

    files = {
        "mkdocs.yml": "docs_dir: en",
        "en/a.md": page("", "", "", "", " | Mine"),
        "fr/a.md": page(" | Astuce", " | Astuce", " | Astuce", " | Rare", " | Astuce"),
    }
    lines = Move(tmp_path, files).run().text("fr/a.md").split("\n")
    assert [line[6:] for line in lines if ":::tip" in line] == ["", "", "", " Rare", " Astuce"]


def test_formulas_are_no_attribute_lists(tmp_path):
    page = "# T\n\n1. Sum:\n\n    \\[a^2^ [b]{k=1}\\]\n\n\\begin{align} (a)*{k=1} \\end{align}\n\n$ \\sum_{k=1} $\n"
    files = {"mkdocs.yml": "markdown_extensions: [pymdownx.caret]", "docs/a.md": page}
    assert Move(tmp_path, files).run().text("en/a.md") == page


def test_an_outline_may_be_a_list_in_markdown(tmp_path):
    files = {f"docs/{name}.md": "# T" for name in ("a", "z", "more/b")}
    files["docs/menu.md"] = "- First\n    - [Z](z.md)\n    - [A](a.md)\n- [Then](more/)\n"
    files["mkdocs.yml"] = "plugins: [literate-nav: {nav_file: menu.md}]"
    sections = Move(tmp_path, files).run().settings["sections"]
    assert [(section.get("title"), section["lessons"]) for section in sections] == [
        ("First", ["z", "a"]),
        ("Then", ["more/b"]),
        (None, ["menu"]),
    ]


def test_a_formula_is_no_heading(tmp_path):
    formula = "$$\na\n=\nb\n-\nc\n$$\n"
    move = Move(tmp_path, {"mkdocs.yml": "", "docs/a.md": f"## T\n\n{formula}"}).run()
    assert move.text("en/a.md") == f"# T\n\n{formula}"
