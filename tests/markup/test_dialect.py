import pytest
from harness import png


def texts(page, selector):
    return [" ".join(element.text.split()) for element in page.body.select(selector)]


def test_callouts_nest_whatever_the_colons(render):
    page = render(
        "::::::: challenge\n## Slicing\n\n- item\n:::solution\n```text\n:::\n```\n::::::::::\n:::\n\n"
        ":::tip Use `x`\n<div>raw</div>\n:::\n\n> [!WARNING]\n> Careful\n\n## After"
    )
    assert page.codes == []
    assert texts(page, ".callout-title") == ["challenge Slicing", "Solution", "Use x", "Warning"]
    assert texts(page, ".callout-plain > details.callout-solution pre") == [":::"]
    assert texts(page, "h2") == ["After"]


def test_unbalanced_colons_warn_and_lose_nothing(render):
    page = render(":::\n\n:::note\nKept")
    assert page.codes == ["unbalanced-block"] * 2
    assert texts(page, ".callout p") == ["Note", "Kept"]


@pytest.mark.parametrize("placement", [":::quiz b\n", ":::quiz b\n:::\n"])
def test_a_placed_question_is_shown_once_where_it_is_placed(site, render, placement):
    quiz = [{"id": name, "q": f"Question {name}", "accept": ["x"]} for name in "ab"]
    page = render(f":::note\n{placement}:::\n\nAfter", quiz=quiz)
    assert page.codes == []
    assert "Question b" in page.body.select_one(".callout [data-quiz]").text
    assert "After" not in page.body.select_one(".callout").text
    assert len(site.page("en/a").select("[data-quiz] fieldset")) == 2


@pytest.mark.parametrize(
    "markdown", ["|a|\n|-|\n|P(A|B)|", "[^x]: Never cited", "Use <b> for bold."]
)
def test_what_would_vanish_gets_a_warning(render, markdown):
    assert render(markdown).codes == ["removed-markup"]


def test_tabs(render):
    page = render(":::tabs\n### Linux\nOne\n#### Inner\n### Windows\nTwo\n:::")
    assert texts(page, ".tab") == ["Linux One Inner", "Windows Two"]


def test_heading_ids_are_readable_and_distinct(compile_many):
    [result] = compile_many(
        [
            "## Дървета\n## Пример\n## Пример\n## हिन्दी पाठ\n## Set-up\n## X {#set-up}\n## Y {#كتابة-README}\n## cg-main"
        ]
    )
    ids = [
        "дървета",
        "пример",
        "пример-1",
        "हिन्दी-पाठ",
        "set-up-1",
        "set-up",
        "كتابة-README",
        "x-cg-main",
    ]
    assert [heading.id for heading in result.lesson.headings] == ids
    assert [passage.id for passage in result.lesson.passages[1:]] == ids


@pytest.mark.parametrize(
    ("lang", "markdown", "html"),
    [
        ("zh", "**注意：**先划分数据", "<p><strong>注意：</strong>先划分数据</p>"),
        ("zh", "用**“网格”**搜索", "<p>用<strong>“网格”</strong>搜索</p>"),
        (
            "zh",
            "网格\n搜索，**随机**\n搜索\n*完*\nend",
            "<p>网格搜索，<strong>随机</strong>搜索<em>完</em>\nend</p>",
        ),
        ("zh", "“网格”\n搜索……\n然后", "<p>“网格”搜索……然后</p>"),
        ("ko", "한국\n어", "<p>한국\n어</p>"),
        ("ar", 'و**"نص"**،', '<p>و<strong>"نص"</strong>،</p>'),
        ("en", "Basic is $5, Pro is $20.", "<p>Basic is $5, Pro is $20.</p>"),
        ("en", "Set $HOME, then `$PATH`.", "<p>Set $HOME, then <code>$PATH</code>.</p>"),
        ("en", "From $5-$10 or US$ 3", "<p>From $5-$10 or US$ 3</p>"),
        (
            "en",
            "Use List<T> and Map<A> at <path>",
            "<p>Use List&lt;T&gt; and Map&lt;A&gt; at &lt;path&gt;</p>",
        ),
        ("en", "A Vec<B> of List<Object> here", "<p>A Vec&lt;B&gt; of List&lt;Object&gt; here</p>"),
        ("en", "~~no~~ <kbd>K</kbd>", "<p><s>no</s> <kbd>K</kbd></p>"),
        (
            "en",
            '<div markdown="1">\n    **a**\n\n    b\n</div>',
            "<div><p><strong>a</strong></p>\n<p>b</p>\n</div>",
        ),
        ("en", '<div markdown="1">\n<br>\n*a*\n</div>', "<div><p><br/>\n<em>a</em></p>\n</div>"),
        ("en", '<p markdown="1">\n- *a*\n</p>', "<p>- <em>a</em></p>"),
    ],
)
def test_text(render, lang, markdown, html):
    page = render(markdown, lang)
    assert (page.html, page.codes) == (html, [])


def test_each_script_is_counted_in_its_own_way(compile_many):
    english, chinese = compile_many(["word " * 2000 + "树", "网格搜索，很好。" * 100])
    assert (english.lesson.words, english.lesson.minutes) == (2001, 10)
    assert (chinese.lesson.words, chinese.lesson.minutes) == (600, 2)


def test_math_tables_tasks_and_footnotes(render):
    page = render(
        "$2x < y$ and[^n]\n\n$$\n\\frac{a}{b}\n$$\n\n|a|b|\n|:-|-:|\n|1|2|\n\n- [x] done\n\n[^n]: Note"
    )
    assert page.codes == []
    assert texts(page, ".math math") == ["2x<y"]
    assert page.body.select_one(".math-block mfrac")
    assert [cell["style"] for cell in page.body.select(".table-wrap td")] == [
        "text-align:start",
        "text-align:end",
    ]
    assert page.body.select_one("input[checked]")["aria-label"] == "done"
    assert (
        page.body.select_one(page.body.select_one(".footnote-ref a")["href"])
        .text.strip()
        .startswith("Note")
    )


def test_a_formula_of_several_lines_right_under_text(render):
    page = render("So\n$$\n\\begin{aligned} a &= b\n- c \\\\ d &= e \\end{aligned}\n$$\nafter")
    assert (page.codes, texts(page, "mtr"), texts(page, "p")) == (
        [],
        ["a=b−c", "d=e"],
        ["So", "after"],
    )


def test_options_that_name_tags_are_shown(site):
    options = ["<b>", "<p>", "<br>", "</div>"]
    site.lesson("en/a.md", quiz=[{"q": "Which?", "options": options, "answer": 0}])
    assert site.problems() == []
    assert [label.text for label in site.page("en/a").select("[data-quiz] label")] == options


def test_all_of_a_foreign_code_block_stays(render):
    page = render(
        '<div class="code-block"><div><p>Kept</p><pre><div>a</div><div>b</div></pre><pre>c</pre></div></div>',
        key="html",
    )
    assert ([pre.text for pre in page.body.select("pre")], texts(page, "p")) == (
        ["a\nb", "c"],
        ["Kept"],
    )


def test_a_fault_is_not_placed_in_code_that_shows_it(site):
    site.lesson("en/a.md", "```md\n[a](x.md)\n```\n`[a](x.md)`\n\n[a](x.md)")
    assert [item.line for item in site.problems()] == [9]


def test_fences(site, render):
    site.write("courses/c/assets/train.py", "import os\r\nprint('<b>')\r\n")
    page = render('```python,title="my train.py" file=train.py\n```\n\n```nonsense\n\n  a & b\n```')
    assert page.codes == []
    assert [code.text for code in page.body.select("pre code")] == [
        "import os\nprint('<b>')",
        "\n  a & b",
    ]
    assert (texts(page, ".code-title"), texts(page, ".k")) == (["my train.py"], ["import"])


def test_image_attributes(site, render):
    site.write("courses/c/en/p.png", png())
    page = render(
        "![](p.png){alt='It\\'s veg\\[0\\]' width=50%}\n\n![Caption](p.png){alt=\"Alt\"}\n\n![](p.png){alt=''}"
    )
    assert page.codes == []
    assert [image["alt"] for image in page.body.select("img")] == ["It's veg[0]", "Alt", ""]
    assert texts(page, "figcaption") == ["Caption"]
    assert len(list(site.output.glob("-/assets/*"))) == 1


def test_another_tools_chrome_comes_out_as_clean_as_markdown(render):
    markdown = render("```python run\nprint(1)\n```\n\n:::tip Hint\nText\n:::\n\n|a|\n|-|\n|1|")
    compiled = render(
        '<div class="code-block" data-lang="python" data-run><div class="code-head"><span>Python</span>'
        '<button data-copy>Copy</button></div><pre><code><span style="color:red">print</span>(1)</code></pre></div>'
        '<aside class="callout callout-tip"><p class="callout-title">Hint</p><p>Text</p></aside>'
        '<div class="table-wrap"><table><thead><tr><th>a</th></tr></thead><tbody><tr><td>1</td></tr></tbody></table></div>',
        key="html",
    )
    assert compiled.codes == []
    assert compiled.html.replace("\n", "") == markdown.html.replace("\n", "")


def test_a_footnotes_number_is_no_part_of_a_heading_or_word(compile_many):
    [compiled] = compile_many(["## Trees[^a]\n\nOaks[^a] grow.\n\n[^a]: Tall."])
    assert (compiled.lesson.headings[0].text, compiled.lesson.passages[1].text[:10]) == (
        "Trees",
        "Oaks grow.",
    )


def test_only_a_real_id_takes_a_headings_name(render):
    page = render('## Search\n\n## Own\n\n`grid=search`\n\n<p id="own">a</p>')
    assert [heading["id"] for heading in page.body.select("h2")] == ["search", "own-1"]
