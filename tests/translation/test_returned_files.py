"""PO files as platforms return them, and catalogues that other tools have made."""

import json
import os
import re
from pathlib import Path

import pytest

from coursegen.translation.segmenting import segment_text
from coursegen.translation.survival import message_fault


def rewrite(pattern, replacement):
    file = Path("work.po")
    text, count = re.subn(pattern, replacement, file.read_text("utf-8"), flags=re.MULTILINE)
    assert count
    file.write_text(text, "utf-8")


def folders(i18n):
    return {path.name for path in (i18n.site.root / "courses/c").glob("[!.]*") if path.is_dir()}


@pytest.mark.parametrize("has_comments", [True, False])
@pytest.mark.parametrize(
    ("lang", "header"), [("bg", "bg_BG"), ("zh-CN", "zh_Hans"), ("nb", "nb_NO"), ("pt-BR", "pt")]
)
def test_a_respelt_language_is_the_one_that_was_exported(i18n, lang, header, has_comments):
    i18n.site.lesson("en/a.md")
    i18n.site.lesson(f"{lang}/b.md")
    i18n.export(lang)
    i18n.fill({"Text.": "Done."})
    rewrite(r"Language: \w*", f"Language: {header}")
    rewrite(r"Project-Id-Version: [\w ]*", "Project-Id-Version: our-course")
    rewrite(r"PO-Revision-Date: [^\\]*", "PO-Revision-Date: 2025-03-01T10:00:00Z")
    if not has_comments:
        rewrite(r"^#.*\n", "")
    i18n.succeed("import", "work.po")
    assert folders(i18n) == {"en", lang} and "Done." in i18n.read(f"{lang}/a.md")


@pytest.mark.parametrize(
    ("present", "exported", "header", "new"),
    [
        ("pt", "pt-BR", "pt_BR", "pt-BR"),
        ("zh-CN", "zh-CN", "zh_TW", "zh-TW"),
        ("bg", "bg", "ro", "ro"),
    ],
)
def test_another_language_is_not_taken_for_a_known_one(i18n, present, exported, header, new):
    i18n.site.lesson("en/a.md")
    i18n.site.lesson(f"{present}/b.md")
    i18n.site.write("courses/c/course.yaml", {"source": "en"})
    i18n.export(exported)
    i18n.fill({"Text.": "Done."})
    rewrite(r"Language: \w*", f"Language: {header}")
    i18n.run("import", "work.po")
    assert folders(i18n) == {"en", present, new}


def test_a_file_that_has_lost_its_contexts_keeps_its_repeats_apart(i18n):
    for name in "ab":
        i18n.site.lesson(f"en/{name}.md", "Same.\n\nOther.\n\nSame.")
    i18n.export("fr")
    i18n.fill(lambda message: message.id == "Same." and f"Fr {message.context[2:]}")
    rewrite(r"^msgctxt .*\n", "")
    assert "Matched 4 of 4" in i18n.succeed("import", "work.po")
    for name in "ab":
        assert i18n.read(f"fr/{name}.md").endswith(
            f"Fr {name} body\n\nOther.\n\nFr {name} body [2]\n"
        )


FOREIGN = r"""
msgid ""
msgstr "Language: fr_FR\nPlural-Forms: nplurals=INTEGER; plural=EXPRESSION;\n"

#: src/a.md:1
msgid "The `tea` pot"
msgstr "La théière `tea`"

#. type: Plain text
#, markdown-text, no-wrap
msgid ""
"Boil _fresh_\n"
"water.\n"
msgstr ""
"De l'eau\n"
"_fraîche_.\n"

msgid "See [the cups](../old/cups.html)."
msgstr "Voir [les tasses](../old/cups.html)."

#: ../../source/a.rst:9
msgid "Call ``pour()``, as `the guide <https://example.org/g>`_ says."
msgstr "Appelez ``pour()``, selon `le guide <https://example.org/g>`_."

msgid "- One\n- Two"
msgstr "- Un\n- Deux"

msgid "Use `lid`."
msgstr "Prenez «lid», «vite»."

#, fuzzy
msgid "Unsure."
msgstr "Incertain."
"""
BODY = """Boil *fresh* water.

See [the cups](cups.md).

Call `pour()`, as [the guide](https://example.org/g) says.

- One
- Two

Unsure.

Use `lid`."""


def gone(count):
    return "".join(f'\nmsgid "Gone {n}."\nmsgstr "Parti."\n' for n in range(count))


def test_another_tools_catalogue_is_matched_by_text(i18n):
    i18n.site.lesson("en/a.md", BODY, title="The tea pot")
    i18n.site.lesson("en/cups.md")
    i18n.site.lesson("fr/cups.md")
    i18n.site.write("fr.po", FOREIGN + gone(300))
    outcome = i18n.run("import", "fr.po")
    assert outcome.status == 0 and outcome.err.count("unknown-message") == 10
    assert outcome.out.splitlines()[1:] == [
        "Matched 6 of 306 translated messages by text.",
        "Imported 7 messages, and skipped 1 fuzzy, 300 with no source.",
        "To list 290 more problems, pass --verbose.",
    ]
    assert i18n.read("fr/a.md") == (
        "---\ntitle: La théière tea\n---\nDe l'eau _fraîche_.\n\nVoir [les tasses](cups.md).\n\n"
        "Appelez ``pour()``, selon [le guide](https://example.org/g).\n\n- Un\n- Deux\n\nUnsure.\n"
        "\nPrenez `lid`, «vite».\n"
    )
    assert i18n.run("import", "fr.po", "--verbose").err.count("unknown-message") == 300


def test_comments_arrive_and_code_that_was_typed_backwards_is_mended(i18n):
    listing = '```rust\n// Pour it\n// slowly.\npour("tea", "cup");\n```\n'
    i18n.site.lesson("en/a.md", f"A `&str` is [no](https://example.org/) `Box<T>`.\n\n{listing}")
    messages = {
        "A `&str` is [no](https://example.org/) `Box<T>`.": (
            "`str&` [نه] (https://example.org/) `<Box<T`"
        ),
        "// Pour it\n// slowly.": "// آرام بریزید.",
        '"tea"': '"چای"',
        '"cup"': "spill()",
    }
    entries = [
        f"msgid {json.dumps(key)}\nmsgstr {json.dumps(text, ensure_ascii=False)}\n"
        for key, text in messages.items()
    ]
    i18n.site.write("fa.po", "\n".join(entries))
    assert "Matched 4 of 4" in i18n.succeed("import", "fa.po", "--lang", "fa")
    written = i18n.read("fa/a.md")
    assert written.rstrip().endswith(
        "`&str` [نه](https://example.org/) `Box<T>`\n\n"
        '```rust\n// آرام بریزید.\npour("چای", "cup");\n```'
    )
    assert "Imported 0" in i18n.succeed("import", "fa.po", "--lang", "fa")
    assert i18n.read("fa/a.md") == written


def test_a_catalogue_that_matches_nothing_fails_in_one_line(tea):
    tea.site.write("other.po", gone(300))
    outcome = tea.run("import", "other.po", "--lang", "bg")
    assert outcome.status == 1 and outcome.err.count("unknown-message") == 1


def test_a_catalogue_does_not_replace_what_is_translated(tea):
    tea.site.write("other.po", 'msgid "Tea is a drink."\nmsgstr "Друго."\n')
    assert "newer-edit" in tea.run("import", "other.po", "--lang", "bg").err
    assert "Чаят е напитка." in tea.read("bg/tea.md")


def test_a_file_on_another_drive(tea, monkeypatch):
    relpath = os.path.relpath

    def as_on_windows(path, start=None):
        if str(path).endswith(".po"):
            raise ValueError("path is on mount 'D:', start on mount 'C:'")
        return relpath(path, start)

    tea.export("bg")
    tea.fill({"Tea": "Чаят"})
    monkeypatch.setattr(os.path, "relpath", as_on_windows)
    tea.succeed("import", "work.po")
    assert "title: Чаят" in tea.read("bg/tea.md")


@pytest.mark.parametrize(
    ("source", "translation", "is_kept"),
    [
        (r"$d/\text{time}$", r"$d/\text{temps}$", True),
        ("$0.5 x$", "$0{,}5 x$", True),
        ("$0.5 x$", "$0{,}6 x$", False),
        ("$(1,2)$", "$(1.2)$", False),
        ("https://en.wikipedia.org/wiki/Tea", "https://fr.wikipedia.org/wiki/Thé", True),
        ("https://en.wikipedia.org/wiki/Tea", "https://de.wikipedia.org/wiki/Tee", False),
        ("https://docs.example.org/3/a.html", "https://docs.example.org/fr/3/a.html", True),
        ("https://example.org/en-US/a#top", "https://example.org/fr/a#haut", True),
        ("https://example.org/a", "https://example.org/a?hl=fr", True),
        ("https://example.org/en/a", "https://example.org/fr/b", False),
        ("https://example.org/a", "https://fr.example.com/a", False),
    ],
)
def test_what_a_language_may_spell_in_its_own_way(source, translation, is_kept):
    def sentence(text):
        return f"See {text}" if text.startswith("$") else f"See [it]({text})"

    [segment] = segment_text(sentence(source), "markdown").segments
    assert (message_fault(segment, sentence(translation), {}, "fr") == "") == is_kept
