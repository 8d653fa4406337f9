import pytest
import yaml
from importing.moving import Move
from selectolax.lexbor import LexborHTMLParser

CASES = {
    "anchors": ("## Knots[[knots]]\n\n## Bends[[two-ropes]]", "## Knots\n\n## Bends {#two-ropes}"),
    "tip": (
        '<Tip warning={true} title="Rope">\n    It burns.\n\n    ```\n    </Tip>\n    ```\n</Tip>',
        ":::warning Rope\nIt burns.\n\n```\n</Tip>\n```\n:::",
    ),
    "tip on a line": ("<Tip>Pull.</Tip>", ":::tip\nPull.\n:::"),
    "video": (
        '<Youtube id="a-1"/>\nThen *this*.',
        '<iframe src="https://www.youtube-nocookie.com/embed/a-1" title="YouTube"></iframe>\n\nThen *this*.',
    ),
    "frameworks": (
        "<FrameworkSwitchCourse {fw} />\n\n{#if fw === 'tf'}\n## A\n```py\n{:else}\n```\n{:else}\nB\n{/if}",
        ":::tabs\n### TensorFlow\n\n#### A\n```py\n{:else}\n```\n\n### PyTorch\n\nB\n:::",
    ),
    "switches in a row": (
        "{#if fw === 'pt'}\nA\n{/if}\n\n{#if fw === 'pt'}\nB\n{:else}\nC\n{/if}",
        ":::tabs\n### PyTorch\n\nA\n\nB\n\n### TensorFlow\n\nC\n:::",
    ),
    "a table above a line": ("| A |\n|---|\n| b |\n===", "| A |\n|---|\n| b |\n==="),
    "a data frame": ('<table border="1"><tr><td>A</td></tr></table>', "<table><tr><td>A</td></tr></table>"),
    "a chapter": ("[a](../one)", "[a](../one/start.md)"),
    "options": (
        '<hfoptions id="a">\n<hfoption id="Hemp">\nA\n</hfoption>\n<hfoption value="n" label="Nylon">B</hfoption>\n</hfoptions>',
        ":::tabs\n### Hemp\n\nA\n\n### Nylon\n\nB\n:::",
    ),
    "notebooks": (
        '<CourseFloatingBanner chapter={2}\n  notebooks={[\n    {label: "Colab", value: "https://example.org/a"},\n]} />',
        "[Colab](https://example.org/a)",
    ),
    "output": ("```py no-format\n1\n```\n\n```python out\n1\n```", "```py\n1\n```\n\n```output\n1\n```"),
    "light and dark": (
        '<div class="flex">\n    <img class="block dark:hidden" src="https://example.org/a.svg" alt="A"/>\n'
        '    <img class="hidden dark:block" src="https://example.org/b.svg" alt="A"/>\n</div>',
        "![A](https://example.org/a.svg)",
    ),
    "frame": (
        '<iframe\n  src="https://demo.example.org/"\n  class="wide"\n></iframe>',
        "[demo.example.org](https://demo.example.org/)",
    ),
    "a frame among words": (
        'See <iframe src="http://a.example/?a&amp;b" title="A &lt;b"></iframe>.',
        'See <a href="http://a.example/?a&amp;b">A &lt;b</a>.',
    ),
    "an id in each framework": (
        "## Tie[[how]]\n\n## Bind[[how]]\n\n## Knot[[tie]]",
        "## Tie {#how}\n\n## Bind\n\n## Knot {#tie}",
    ),
    "a short table rule": ("|||\n|-|\n|`a|b`|c|", "|||\n|-|---|\n|`a\\|b`|c|"),
    "a space in a link": ("[a] (https://example.org) [b] (/knots/one) [1] (so)", "[a](https://example.org) [b](../one/start.md) [1] (so)"),
    "formula": ("Of \\\\( l_1 \\\\).\n\n`\\\\(a\\\\)`", "Of $l_1$.\n\n`\\\\(a\\\\)`"),
    "links": (
        "[a](/knots/one) [b](https://hf.co/learn/knots/ar/one/quiz) [c](/docs/rope) [d](https://hf.co/learn/other/one/quiz)",
        "[a](../one/start.md) [b](../one/quiz.md) [c](https://huggingface.co/docs/rope) [d](https://hf.co/learn/other/one/quiz)",
    ),
    "slips": (
        "**Tight **knots.\n\n  | A\n:--|:--\nb | c\n\n[A[^1] book](https://example.org)\n\n[^1]: Old.",
        "**Tight** knots.\n\n| | A|\n|:--|:--|\nb | c\n\n[A book](https://example.org)[^1]\n\n[^1]: Old.",
    ),
    "a broken tag": ('<img a"b src="c>', '<img a"b src="c>'),
    "marks typed twice": (
        "## ## A\n\n[b]](https://example.org) [[c]](https://example.org) [d]((/knots/one))",
        "## A\n\n[b](https://example.org) [[c]](https://example.org) [d](../one/start.md)",
    ),
    "a type": ("<T> is any type.", "<T> is any type."),
}  # fmt: skip
QUIZ = """\
# Quiz

### 1. Which holds?

```py
tie()
```

<Question
	choices={[
		{text: "A <code>__granny__</code>", explain: "It slips } /> away."},
		// The right one.
		{text: '1. Reef' + " kn\\u00f6t", explain: `Yes`, correct: true},
	]}
/>

### 2. Which are loops?

<Question choices={[{text: "Bowline", correct: true}, {text: "Reef"}, {text: "Noose", correct: true}]} />

### 3. Which is best?

<Question choices={[{text: "A", correct: process.exit()}, {text: "B", correct: true}]} />

<Question
  choices={[{text: "never closed}]}
/>
"""
REORDERED = """\
<div dir="rtl">
# اختبار

### ١. أيها يثبت؟

<Question choices={[{text: "عقدة الشراع", correct: true}, {text: "عقدة الجدة", explain: "تنزلق"}]} />
</div>
"""


@pytest.fixture(scope="module")
def move(tmp_path_factory):
    names = {f"cases/{index}": typed for index, (typed, _) in enumerate(CASES.values())}
    cases = "".join(f"  - {{local: {name}, title: Case}}\n" for name in names)
    files = {f"units/en/{name}.mdx": f"# Case\n\n{typed}\n" for name, typed in names.items()}
    files |= {
        "README.md": "# Knots\n",
        ".github/workflows/build.yml": "with:\n  package: knots\n",
        "units/en/_toctree.yml": "- title: One\n  sections:\n  - {local: one/start, title: Start}\n"
        f"  - {{local: one/quiz, title: Quiz}}\n- title: Cases\n  sections:\n{cases}",
        "units/en/one/start.mdx": "Welcome.\n",
        "units/en/one/quiz.mdx": QUIZ,
        "units/ar/_toctree.yml": "- title: الأول\n  sections:\n  - local: one/start\n    title: البداية\n"
        "    local_fw: {pt: one/start, tf: one/start_tf}\n  - {local: one/quiz, title: اختبار}\n",
        "units/ar/one/start.mdx": "أهلا.\n",
        "units/ar/one/start_tf.mdx": "أهلا بك.\n\n# تنسرفلو\n",
        "units/ar/one/quiz.mdx": REORDERED,
    }
    return Move(tmp_path_factory.mktemp("huggingface"), files).run()


@pytest.mark.parametrize("case", CASES)
def test_markup_is_converted(move, case):
    text = move.text(f"en/cases/{list(CASES).index(case)}.md")
    assert text.partition("# Case\n\n")[2] == f"{CASES[case][1]}\n"


def test_the_outline_has_each_languages_titles_and_pages(move):
    assert move.settings["title"] == "Knots"
    assert move.settings["sections"][0] == {
        "id": "one",
        "title": {"en": "One", "ar": "الأول"},
        "lessons": ["one/start", "one/start_tf", "one/quiz"],
    }
    assert move.front("ar/one/start.md")["title"] == "البداية"
    assert move.text("ar/one/start_tf.md") == "# تنسرفلو\n\nأهلا بك.\n"


def test_a_question_takes_the_heading_and_code_before_it(move):
    first, second = move.front("en/one/quiz.md")["quiz"]
    assert first == {
        "id": "question-1",
        "q": "Which holds?\n\n```py\ntie()\n```",
        "options": [
            {"text": "A `__granny__`", "why": "It slips } /> away."},
            {"text": "1\\. Reef knöt", "correct": True, "why": "Yes"},
        ],
    }
    assert ["correct" in option for option in second["options"]] == [True, False, True]
    assert "# Quiz\n\n:::quiz question-1\n\n:::quiz question-2\n" in move.text("en/one/quiz.md")


def test_a_question_that_cannot_be_read_is_named_and_kept(move):
    assert move.listed("Questions whose answer")[0].startswith("units/en/one/quiz.mdx:23: ")
    assert move.listed("Components whose tag") == ["units/en/one/quiz.mdx:25: <Question"]
    assert "process.exit()" in move.text("en/one/quiz.md")
    assert "never closed" in move.text("en/one/quiz.md")


@pytest.mark.slow
def test_a_translation_with_its_options_in_another_order_keeps_its_own_key(move):
    assert move.listed("Translated questions") == [
        "units/ar/one/quiz.mdx:6: question-1: option 1, and option 2 in the source"
    ]
    move.site.build()
    page = LexborHTMLParser((move.site.output / "ar/c/one/quiz/index.html").read_text("utf-8"))
    question = page.css_first("fieldset[data-question]")
    assert [right.text() for right in question.css("[data-correct] label")] == ["عقدة الشراع"]
    assert "It slips" not in question.html


def test_only_the_sites_owner_lets_a_host_be_embedded(tmp_path):
    frame = '<iframe src="https://demo.example.org/"></iframe>'
    files = {"en/_toctree.yml": "- local: a", "en/a.mdx": f"# A\n\n{frame}\n"}
    move = Move(tmp_path, files).run()
    settings = move.site.root / "coursegen.yaml"
    assert "embeds" not in yaml.safe_load(settings.read_text("utf-8"))
    assert move.listed("Embedded pages") == ["en/a.mdx:3: https://demo.example.org/"]
    advice = move.printed.partition("--force:\n")[2].partition("\n\n")[0]
    settings.write_text(settings.read_text("utf-8") + advice, "utf-8")
    assert frame in move.run("--force").text("en/a.md")


def test_a_question_in_each_frameworks_tab_asks_the_heading_above_the_tabs(tmp_path):
    question = '<Question choices={[{text: "a"}, {text: "b", correct: true}]} />'
    switch = f"{{#if fw === 'pt'}}\n{question}\n{{:else}}\n{question}\n{{/if}}"
    files = {"en/_toctree.yml": "- local: a", "en/a.mdx": f"# A\n\n### 1. Which?\n\n{switch}\n"}
    move = Move(tmp_path, files).run()
    assert [question["q"] for question in move.front("en/a.md")["quiz"]] == ["Which?", "Which?"]
    assert move.text("en/a.md").endswith(
        "# A\n\n:::tabs\n### PyTorch\n\n:::quiz question-1\n\n### TensorFlow\n\n:::quiz question-2\n:::\n"
    )
