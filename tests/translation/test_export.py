import subprocess

from harness import needs_msgfmt

RICH = r"""
# Kettles {#top}

A 50% {share} of "steam" \\ goes
up.[^n]

- [x] First `step`
  1. Inner

| Part | `a\|b` |
|---|---|
| Lid | 42 |

:::tip Careful
> Quoted
> words
:::

![A kettle](kettle.svg)

![](photo.png){alt='The cook\'s pot'}

<details><summary>More</summary><p>Raw <b>words</b></p><pre>raw_code()</pre></details>

$$
secret = x
$$

    indented_code()

[^n]: A note.
"""


def test_messages_are_words_with_context_and_never_code(i18n):
    exercise = {
        "kind": "python",
        "prompt": "Fix it.\n\n```python\nbroken()\n```\n",
        "starter": "starter_code()",
    }
    i18n.site.lesson(
        "en/a.md",
        RICH,
        exercise=exercise,
        quiz=[{"id": "k", "q": "Why?", "options": ["`x`", "Heat"]}],
    )
    i18n.site.write(
        "courses/c/en/kettle.svg",
        "<svg><style>a{fill:red}</style><text>Spout &amp; lid</text></svg>",
    )
    assert list(i18n.export("de")) == [
        "Title", "Kettles", r'A 50% {share} of "steam" \\ goes up.[^n]', "First `step`", "Inner", "Part", "Lid",
        "Careful", "Quoted words", "A kettle", "The cook's pot", "More", "Raw <b>words</b>", "A note.", "Spout & lid",
        "Why?", "Heat", "Fix it.",
    ]  # fmt: skip
    places = {message.id: (message.context, message.locations) for message in i18n.catalogue()}
    assert places["Lid"] == ("c/a #top", [("courses/c/en/a.md", 15)])
    assert places["Heat"][0] == "c/a quiz.k.options.2"


@needs_msgfmt
def test_msgfmt_accepts_it(i18n):
    i18n.site.lesson("en/a.md", "Up 50% of {x}.\n\nSame.\n\nSame.")
    i18n.site.lesson("zh-Hant/a.md", "上升 %s。\n\n甲\n\n乙")
    for lang in ("zh-Hant", "pt_BR", "tet"):
        i18n.export(lang)
        result = subprocess.run(
            ["msgfmt", "--check", "-o", "work.mo", "work.po"], capture_output=True, text=True
        )
        assert (result.returncode, result.stderr) == (0, "")


def test_a_tag_that_a_header_cannot_hold_comes_from_the_comments(tea):
    tea.export("en-x-pirate")
    tea.fill({"Tea": "Grog"})
    assert "en-x-pirate/tea.md" in tea.succeed("import", "work.po")


def test_only_the_changed_message_is_fuzzy(tea):
    tea.edit("en/tea.md", "a little", "for a minute")
    tea.edit("en/tea.md", "Black", "White")
    messages = tea.export("bg")
    assert all(text for text, _ in messages.values())
    assert {source: text for source, (text, is_fuzzy) in messages.items() if is_fuzzy} == {
        "Let it cool for a minute.": "Оставете я да изстине.",
        "White": "Черен",
    }


def test_translations_follow_their_sources_past_insertions(tea):
    tea.edit("en/tea.md", "## Water\n", "## Cups\n\nWarm them.\n\n## Water\n\nFilter it.\n")
    tea.edit("en/tea.md", "quiz:\n", "quiz:\n  - {q: How hot, options: [Very, Mild], answer: 0}\n")
    messages = tea.export("bg")
    assert {source for source, (text, _) in messages.items() if not text} == {
        "Cups", "Warm them.", "Filter it.", "How hot", "Very", "Mild"
    }  # fmt: skip
    assert messages["Boil fresh water in a kettle."] == ("Кипнете прясна вода.", False)
    assert messages["Which leaf?"] == ("Кой лист?", False)


def test_what_does_not_line_up_is_a_suggestion_or_an_obsolete_entry(i18n):
    i18n.site.lesson("en/a.md", "One.\n\n## Head\n\nSee `x`.\n\nLast.")
    i18n.site.lesson("bg/a.md", "Едно.\n\n## Глава\n\n- Бележка\n\nВиж `x`.")
    messages = i18n.export("bg")
    assert [messages[source] for source in ("One.", "Head", "See `x`.", "Last.")] == [
        ("Едно.", False), ("Глава", False), ("Виж `x`.", True), ("", False)
    ]  # fmt: skip
    assert [message.string for message in i18n.catalogue().obsolete.values()] == ["Бележка"]


def test_work_that_is_not_imported_is_not_replaced(tea):
    arguments = "export", "--lang", "bg", "-o"
    tea.succeed(*arguments, "work.po")
    tea.succeed(*arguments, "work.po")
    tea.fill({"Tea": "Хубав чай"})
    assert (
        tea.run(*arguments, "work.po").status
        == tea.run(*arguments, "courses/c/bg/tea.md").status
        == 2
    )
    tea.succeed("import", "work.po")
    tea.succeed(*arguments, "work.po")
