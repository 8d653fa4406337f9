"""Other tools' files and markup are named, and floods of one warning are kept readable."""

import pytest

FOREIGN = [
    "{{#include ../listing.rs:3:9}}",
    "```rust\n{{#rustdoc_include main.rs}}\n```",
    '!!! note "Mind"\n    Text.',
    "??? tip\n    Text.",
    "/// tip | Title",
    '=== "Python"',
    "{* ../app.py hl[2] *}",
    '--8<-- "part.md"',
    '<Youtube id="abc"/>',
    "<Tip>\n\nText.\n\n</Tip>",
    "<Question\n  choices={[]}\n/>",
    '<Listing number="1" caption="Lost words">\n\nText.\n\n</Listing>',
    "{#if fw === 'pt'}",
    "import Tabs from '@theme/Tabs';",
    '{{< figure src="a.png" >}}',
]
NATIVE = [
    "Type `{{#include a}}` or `!!! note` or `<Tip>…</Tip>`.",
    "```markdown\n!!! note\n{{#include a}}\n```",
    "```rust\n/// tip\nfn a() {}\n```",
    "A List<String> or a Map<Key, Value>.",
    "!!! is how she ended it.",
    "${{%}}$ and {{name}}",
]


def test_foreign_markup_is_named_at_its_line_and_keeps_its_text(site):
    for number, markup in enumerate(FOREIGN):
        site.write(f"courses/c/en/f{number}.md", f"# Title\n\nText.\n\n{markup}\n")
    for number, markup in enumerate(NATIVE):
        site.write(f"courses/c/en/n{number}.md", f"# Title\n\n{markup}\n")
    found = [each for each in site.problems() if each.code != "bad-math"]
    assert {(each.path, each.line, each.code) for each in found} == {
        (f"courses/c/en/f{number}.md", 5 + markup.startswith("```"), "foreign-markup")
        for number, markup in enumerate(FOREIGN)
    }
    assert all("coursegen import" in each.hint for each in found)
    assert "Lost words" in site.page("en/f11").select_one(".prose").text


def test_a_literate_programs_file_name_is_its_listings_title(site):
    site.lesson("en/a.md", "```{.cpp file=sieve}\nint n;\n```")
    assert site.problems() == []
    shown = site.page("en/a").select_one(".prose")
    assert (shown.text.strip(), shown.pre.text) == ("sieveint n;", "int n;")


def test_files_that_look_like_lessons_are_named(site):
    site.lesson("en/a.md", "[Notebook](linked.ipynb)")
    named = ["courses/c/en/b.mdx", "courses/c/en/c.ipynb", "courses/c/en/d.rst"]
    named += ["courses/c/index.md", "index.md"]
    for path in (*named, "courses/c/en/linked.ipynb", "courses/c/assets/e.ipynb", "README.md"):
        site.write(path, "{}")
    assert [(each.path, each.code) for each in site.problems()] == [
        (path, "foreign-file") for path in named
    ]


@pytest.mark.parametrize("path", ["c/en/aux.md", "c/en/Con/a.md", "nul/en/a.md", "c/en/com1.x.md"])
def test_windows_device_names_are_refused_everywhere(site, path):
    site.write(f"courses/{path}", "# Title\n")
    [fault] = site.problems()
    assert (fault.severity, fault.code) == ("error", "url-collision")
    assert "Windows" in fault.message


def test_a_flood_is_summarised_and_can_be_listed_or_muted(site):
    site.lesson("en/a.md", "[Lost](lost.md)\n\n" + "!!! note\n\n" * 30)
    built = site.run("build").stderr
    assert built.count("is another tool's markup") == 5
    assert "And 25 more, in 1 file." in built
    assert "broken-link" in built
    assert site.run("check", "--all").stdout.count("is another tool's markup") == 30
    site.write("coursegen.yaml", "mute: [foreign-markup, broken-link]\n")
    assert site.build(strict=True).ok
    assert site.problems() == []


def test_muting_a_code_leaves_its_errors(site):
    site.lesson("en/a.md")
    site.write("coursegen.yaml", "mute: [unknown-key]\ntitel: School\n")
    assert [each.code for each in site.problems()] == ["unknown-key"]
