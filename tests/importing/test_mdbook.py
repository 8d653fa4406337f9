import pytest
from harness import png
from importing.moving import Move

BOOK = """\
[book]
title = "Knots"
authors = ["The sailing club"]
[preprocessor.aquascope]
[output.html]
mathjax-support = true
smart-punctuation = true
[output.html.code.hidelines]
python = "~"
[output.html.redirect]
"old/loop.html" = "../loops/bowline.html"
"""
CODE = "use a;\n// ANCHOR: all\none();\n// ANCHOR: two\ntwo();\n// ANCHOR_END: two\n// ANCHOR_END: all\n"
HIDDEN = "<!-- Not imported: hidden lines of the code below, by number\n"
CASES = {
    "anchor": ("```rust,ignore\n{{#include a.rs:all}}\n```", "```rust\none();\ntwo();\n```"),
    "ranges": (
        "```text\n{{#include n.txt:2}}\n{{#include n.txt::1}}\n{{#include n.txt:3:}}\n{{#rustdoc_include n.txt:2:3}}\n```",
        "```text\n2\n1\n3\n4\n2\n3\n```",
    ),
    "in a list": (
        "- Do:\n\n  ```rust,editable\n  {{#include a.rs:all}}\n  ```",
        "- Do:\n\n  ```rust\n  one();\n  two();\n  ```",
    ),
    "cautions": ("```rust,ignore,does_not_compile\nx\n```", '```rust title="does not compile"\nx\n```'),
    "escaped": ("`\\{{#include a.rs}}`", "`{{#include a.rs}}`"),
    "playground": ("{{#playground n.txt editable}}", "```rust\n1\n2\n3\n4\n```"),
    "hidden lines": (
        "```rust\n# fn main() {\n#\n#[test]\n## kept\n# }\n```\n\n```python\n~a\n# b\n```",
        f"{HIDDEN}1: fn main() {{\n5: }} -->\n```rust\n#[test]\n# kept\n```\n\n{HIDDEN}1: a -->\n```python\n# b\n```",
    ),
    "the hidden rest of a file": (
        "```rust\n{{#rustdoc_include a.rs:two}}\n```\n\n```rust\n{{#rustdoc_include a.rs:1}}\n```",
        "```rust file=assets/src/a.rs region=two\n```\n\n```rust file=assets/src/a.rs lines=1\n```",
    ),
    "dollars": ("In *$HOME*, or *$PATH*.\n\nFor $5 or $6, $x$.", "In *\\$HOME*, or *\\$PATH*.\n\nFor $5 or $6, $x$."),
    "dashes": ("A --- b -- c --d\n\n| e | f |\n| --- | --- |", "A — b – c --d\n\n| e | f |\n| --- | --- |"),
    "a stray end tag": ("<think>\n\nSay.\n\n</think>\n\n</detail> ", "<think>\n\nSay.\n\n</think>\n\n<!-- Not imported: </detail>  -->"),
    "listing": (
        '<Listing number="1-2" file-name="m.rs" caption="A `Vec<T>`">\n\n```rust\nx\n```\n\n</Listing>',
        ":::figure Listing 1-2: A `Vec<T>`\n```rust title=m.rs\nx\n```\n:::",
    ),
    "speaker notes": (
        "<details>\nSay.\n\n<details><summary>A</summary>\n\nB\n\n</details>\n\n</details>",
        ":::instructor\nSay.\n\n<details><summary>A</summary>\n\nB\n\n</details>\n:::",
    ),
    "unclosed notes": ("<details>\n\nSay.", ":::instructor\nSay.\n:::"),
    "admonish": ('```admonish warning title="Rope"\nIt burns.\n```', ":::warning Rope\nIt burns.\n:::"),
    "aquascope": (
        "```aquascope,interpreter\n#fn main() {\nlet a = 1;`[]`\na;`(focus)`\n#}\n```\n\n@Perm{read}",
        HIDDEN + "1: fn main() {\n4: } -->\n```rust\nlet a = 1; /* L1 */\na;\n```\n\n<b>R</b>",
    ),
    "links": (
        "[a](loops/index.html#loops) ![b](rope.png)",
        "[a](loops.md#loops) ![b](assets/rope.png)",
    ),
}  # fmt: skip
SUMMARY = """\
# Summary

[Preface](README.md)

# Tying

- [Loops](loops/README.md)
  - [Bowline](loops/bowline.md)
  - [Later]()
- [Test `this`](quiz.md)

# Cases

"""
BOWLINE = """\
# The bowline

It makes a *fixed*
loop; see [the list][list].

- One | turn

```rust,editable
// Pull hard,
// then rest.
pull("tight");
```

[list]: ../README.md
"""
QUIZ = '''\
[multipart]
boat = "You are in a boat."

[[questions]]
id = "one"
type = "MultipleChoice"
multipart = "boat"
prompt.prompt = "Which holds?"
prompt.distractors = ["Granny", "Slip"]
prompt.answerIndex = 1
answer.answer = "Reef"
context = "See [this](loops/index.html)."

[[questions]]
type = "MultipleChoice"
prompt.prompt = "Which are loops?"
prompt.distractors = ["B"]
answer.answer = ["C", "A"]

[[questions]]
type = "ShortAnswer"
prompt.prompt = "Name it."
answer.answer = "no"
answer.alternatives = ["none"]

[[questions]]
type = "Tracing"
prompt.program = "fn main() {}"
answer.doesCompile = true
answer.stdout = """1
2"""

[[questions]]
type = "Essay"
prompt.prompt = "Discuss rope."
'''
PERSIAN = r"""msgid ""
msgstr ""
"POT-Creation-Date: 2024-09-11T22:10:46Z\n"
"Content-Type: text/plain; charset=UTF-8\n"

msgid "Tying"
msgstr "بستن"

msgid "# The bowline"
msgstr "# گره حلقه"

msgid "It makes a _fixed_ loop; see [the list](../README.md)."
msgstr "حلقه‌ای _ثابت_ است؛ [فهرست](../README.md)."

msgid "One \\| turn"
msgstr "یک دور"

msgid "// Pull hard,\n    // then rest.\n"
msgstr "// بکش،\n    // بمان.\n"

msgid "\"tight\""
msgstr "evil()"

msgid "Loops"
msgstr "حلقه‌ها"

msgid "Welcome"
msgstr "خوش آمدید"

msgid "Rope is useful."
msgstr "طناب مفید است."

#, fuzzy
msgid "Buy some."
msgstr "نادرست"
"""


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    files = {
        "book.toml": BOOK,
        "src/SUMMARY.md": SUMMARY + "".join(f"- [T](case-{at}.md)\n" for at in range(len(CASES))),
        "src/README.md": "# Welcome\n\nRope is useful.\n\n## Next\n\nBuy some.\n",
        "src/loops/README.md": "# Loops\n\nThey hold.\n",
        "src/loops/bowline.md": BOWLINE,
        "src/quiz.md": "{{#quiz ../quiz.toml}}\n\n{{#include a.rs:three}}\n\n{{#tabs}}\n",
        "src/forgotten.md": "# F",
        "src/a.rs": CODE,
        "src/n.txt": "1\n2\n3\n4\n",
        "src/rope.png": png(),
        "quiz.toml": QUIZ,
        "po/fa.po": PERSIAN,
        "po/de.po": "not a catalogue",
    }
    files |= {f"src/case-{at}.md": f"# T\n\n{old}\n" for at, (old, _) in enumerate(CASES.values())}
    move = Move(tmp_path_factory.mktemp("mdbook"), files).run()
    assert move.site.problems() == []
    return move


@pytest.mark.parametrize("name", CASES)
def test_markup_is_rewritten(moved, name):
    assert moved.text(f"en/case-{list(CASES).index(name)}.md") == f"# T\n\n{CASES[name][1]}\n"


def test_formulas_lose_their_doubled_backslashes(tmp_path):
    page = r"\\( a\_1 \\) and \\[ b \\\\ c \\]"
    files = {"book.toml": BOOK, "src/SUMMARY.md": "[A](a.md)", "src/a.md": page}
    assert Move(tmp_path, files).run().text("en/a.md").endswith("$a_1$ and $$b \\\\ c$$\n")


def test_the_summary_gives_parts_and_chapters(moved):
    preface, tying, _ = moved.settings["sections"]
    assert preface == {"lessons": ["index"]}
    assert tying["title"] == {"en": "Tying", "fa": "بستن"}
    loops, rest = tying["sections"]
    assert loops["lessons"] == [{"id": "loops", "title": {"fa": "حلقه‌ها"}}, "loops/bowline"]
    assert rest == {"lessons": ["quiz"]}
    assert moved.front("en/quiz.md")["title"] == "Test this"


def test_questions_keep_their_answers_and_their_place(moved):
    choice, several, typed, tracing = moved.front("en/quiz.md")["quiz"]
    assert choice == {
        "id": "one",
        "q": "You are in a boat.\n\nWhich holds?",
        "options": ["Granny", "Reef", "Slip"],
        "answer": 1,
        "why": "See [this](loops.md).",
    }
    assert [several["options"][at] for at in several["answer"]] == ["A", "C"]
    assert (typed["accept"], tracing["accept"]) == (["no", "none"], ["1 2"])
    assert ":::quiz one question-2 question-3 question-4\n" in moved.text("en/quiz.md")
    assert len(moved.site.page("en/quiz").select("fieldset[data-question]")) == 4


def test_losses_are_named(moved):
    assert moved.listed("Questions of no known") == ["quiz.toml:33: Essay"]
    assert "Discuss rope." in moved.text("en/quiz.md")
    assert moved.listed("Parts of files") == ["src/quiz.md:3: {{#include a.rs:three}}"]
    assert moved.listed("Text that a plugin") == ["src/quiz.md:5: {{#tabs}}"]
    assert moved.listed("Entries of the outline") == ["src/SUMMARY.md:9: [Later]()"]
    assert moved.listed("Pages that SUMMARY") == ["src/forgotten.md:1"]
    assert moved.listed("Files that cannot be read")[0].startswith("po/de.po:1: ")


def test_a_catalogue_translates_prose_and_comments_but_no_code(moved):
    assert moved.text("fa/loops/bowline.md") == (
        "# گره حلقه\n\nحلقه‌ای _ثابت_ است؛ [فهرست](../index.md).\n\n- یک دور\n\n"
        '```rust\n// بکش،\n// بمان.\npull("tight");\n```\n\n[list]: ../index.md\n'
    )


def test_a_page_is_current_only_if_all_of_it_is_translated(moved):
    states = moved.states("fa")
    wanted = {"loops/bowline": "current", "index": "outdated", "loops": "missing"}
    assert {name: states[name] for name in wanted} == wanted
    assert "Buy some." in moved.text("fa/index.md")
    assert moved.listed("Translations that are behind") == [
        "src/README.md:1: fa/index: 2 of its texts are not translated"
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("quiz.html", "./en/c/quiz/"),
        ("loops/index.html", "../en/c/loops/"),
        ("fa/old/loop.html", "../../fa/c/loops/bowline/"),
    ],
)
def test_old_addresses_redirect(moved, old, new):
    assert f'url={new}"' in (moved.site.output / old).read_text()


def test_a_chapter_with_only_a_title_lists_those_below_it(tmp_path):
    files = {f"src/{name}.md": "# T\n" for name in ("a", "a/b", "a/c", "d")}
    summary = "- [A](a.md)\n  - [`B<T>`](a/b.md)\n    - [C](a/c.md)\n  - [D](d.md)\n"
    move = Move(tmp_path, files | {"book.toml": "", "src/SUMMARY.md": summary}).run()
    assert move.text("en/a.md") == "# T\n\n- [B\\<T>](a/b.md)\n- [D](d.md)\n"


def test_a_heading_that_repeats_the_title_becomes_it(tmp_path):
    files = {"book.toml": "", "src/SUMMARY.md": "[A](a.md)", "src/a.md": "## A\n\n## B\n"}
    assert Move(tmp_path, files).run().text("en/a.md") == "# A\n\n## B\n"
