"""Words outside a lesson's prose reach translators, and come back to readers."""

FILL = {
    "kind": "fill",
    "prompt": "Finish it.",
    "template": "Water boils when {{0}}.\n\n  It freezes when {{1}}.\n",
    "blanks": [{"answers": ["hot"]}, {"answers": ["cold", "chilled"]}],
}
SUBTITLES = """WEBVTT

NOTE not for translators

first
00:01.000 --> 00:02.000 line:0
Sow the seed
in spring.

00:03.000 --> 00:04.000
Water it.
"""


def codes(i18n):
    return [item.code for item in i18n.site.build().diagnostics if item.code != "no-base-url"]


def translate_all(i18n):
    messages = i18n.export("bg")
    i18n.fill(lambda message: f"Б {message.id}")
    i18n.succeed("import", "work.po")
    assert codes(i18n) == []
    assert i18n.states()["bg/a"] == "current"
    return set(messages) - {"Title", "Text.", "Finish it."}


def test_the_prose_and_answers_of_a_fill_exercise(i18n):
    i18n.site.lesson("en/a.md", exercise=FILL)
    i18n.site.lesson(
        "en/code.md", exercise=FILL | {"language": "python", "template": "f({{0}}, {{1}})"}
    )
    lines = {"Water boils when {{0}}.", "It freezes when {{1}}."}
    assert translate_all(i18n) == lines | {"hot", "cold", "chilled"}
    page = i18n.site.page("bg/a")
    assert ".\n\n  Б It freezes when" in page.text
    assert "Б chilled" in i18n.read("bg/a.md")

    i18n.edit("en/a.md", "chilled", "icy")
    assert i18n.export("bg")["icy"] == ("Б chilled", True)


def test_a_translated_template_is_not_graded_by_the_sources_words(i18n):
    i18n.site.lesson("en/a.md", exercise=FILL)
    i18n.export("bg")
    i18n.fill(lambda message: message.id[0].isupper() and f"Б {message.id}")
    i18n.succeed("import", "work.po")
    assert codes(i18n) == ["stale-answer"]
    assert "Б Water" not in i18n.site.page("bg/a").text


def test_the_words_of_a_displayed_formula(i18n):
    formulas = "> $$\n> v = \\text{speed} % why\n> + 1\n> $$\n\n$$\n5\\,\\text{kg}\n$$\n"
    i18n.site.lesson("en/a.md", formulas)
    assert set(i18n.export("bg")) == {"Title", r"$$ v = \text{speed} + 1 $$"}
    i18n.fill(lambda message: message.id.replace("speed", "скорост"))
    i18n.succeed("import", "work.po")
    assert i18n.states()["bg/a"] == "current"
    assert i18n.read("bg/a.md").endswith(
        "> $$ v = \\text{скорост} + 1 $$\n\n$$\n5\\,\\text{kg}\n$$\n\n"
    )


def test_the_words_of_a_math_fence(i18n):
    fence = "```math\nv = d / \\text{time}\n```"
    i18n.site.lesson("en/a.md", f"Text.\n\n- {fence.replace(chr(10), chr(10) + '  ')}\n")
    i18n.export("bg")
    i18n.fill({"Title": "Б", "Text.": "Текст.", fence: fence.replace("d /", "s /")})
    assert "changes more of the formula" in i18n.run("import", "work.po").err
    assert i18n.states()["bg/a"] != "current"
    i18n.fill({fence: fence.replace("time", "време")})
    i18n.succeed("import", "work.po")
    assert "- ```math\n  v = d / \\text{време}\n  ```" in i18n.read("bg/a.md")
    assert i18n.states()["bg/a"] == "current"


def test_subtitles(i18n):
    i18n.site.lesson("en/a.md", "![Text.](sowing.mp3)")
    i18n.site.write("courses/c/assets/sowing.mp3", "sound")
    i18n.site.write("courses/c/assets/sowing.en.vtt", SUBTITLES)
    assert translate_all(i18n) == {"Sow the seed in spring.", "Water it."}
    translated = SUBTITLES.replace("Sow the seed\n", "Б Sow the seed ").replace("Water", "Б Water")
    assert i18n.read("assets/sowing.bg.vtt") == translated
    assert i18n.site.page("bg/a").select_one("track[default]")["srclang"] == "bg"

    i18n.edit("assets/sowing.en.vtt", "Water it.", "Water it well.")
    assert i18n.export("bg")["Water it well."] == ("Б Water it.", True)
    i18n.fill({"Water it well.": "Полейте --> добре."})
    i18n.succeed("import", "work.po")
    assert i18n.export("bg")["Water it well."] == ("Полейте --&gt; добре.", False)


def test_the_texts_of_the_sites_settings(i18n):
    settings = "# ours\ntitle: School\ndescription: Free.\nlinks:\n  - {title: Forum, url: 'https://example.org/'}\n"
    i18n.site.write("coursegen.yaml", settings)
    i18n.site.lesson("en/a.md")
    assert translate_all(i18n) == {"School", "Free.", "Forum"}
    header = i18n.site.page("bg/a").header.text
    assert "Б School" in header and "Б Forum" in header
    assert "Б" not in i18n.site.page("en/a").title.text
    assert i18n.states()["bg/_course"] == "current"

    assert (i18n.site.root / "coursegen.yaml").read_text("utf-8") == settings
    i18n.site.write("coursegen.yaml", settings.replace("School", "College"))
    assert i18n.states()["bg/_course"] == [("title", "changed")]
    assert i18n.export("bg")["College"] == ("Б School", True)
