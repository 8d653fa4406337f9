"""Files as people write and save them."""

import json
import random
import unicodedata

import pytest
import yaml
from harness import png, snapshot

RECORD = {
    "title": "Café",
    "summary": "One *short* lesson.",
    "quiz": [{"q": "Which?", "options": [{"text": "a", "why": "No."}, {"text": "b"}], "answer": 1}],
}
BODY = "## Première partie\n\nText with `code`.\n\n```python\nif x:\n    y()\n```\n"
FILES = {
    "md": f"---\n{yaml.safe_dump(RECORD, allow_unicode=True)}---\n{BODY}",
    "yaml": yaml.safe_dump(RECORD | {"markdown": BODY}, allow_unicode=True),
    "json": json.dumps(RECORD | {"markdown": BODY}, ensure_ascii=False, indent="\t"),
}
SAVED_AS = {
    "as is": str.encode,
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines first": lambda text: f"\n \n{text}".encode(),
    "blank lines last": lambda text: f"{text}\n\n".encode(),
}


def built(site):
    assert site.problems() == []
    return snapshot(site.output)


@pytest.mark.parametrize("saved_as", SAVED_AS)
@pytest.mark.parametrize("suffix", ["md", "yaml", "json", "MD", "Yml", "JSON"])
@pytest.mark.slow
def test_every_spelling_gives_the_same_site(site, suffix, saved_as):
    clean = site.write("courses/c/en/a.md", FILES["md"])
    expected = built(site)
    clean.unlink()
    site.write(
        f"courses/c/en/a.{suffix}", SAVED_AS[saved_as](FILES[suffix.lower().replace("yml", "yaml")])
    )
    assert built(site) == expected


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_settings_as_people_save_them(site, saved_as):
    site.lesson("en/a.md")
    settings = {
        "coursegen.yaml": "title: École\nlanguages: [en]\n",
        "courses/c/course.yaml": "title: Été\n",
    }
    for path, text in settings.items():
        site.write(path, text)
    expected = built(site)
    for path, text in settings.items():
        site.write(path, SAVED_AS[saved_as](text))
    assert built(site) == expected


def test_leftovers_are_not_lessons(site):
    site.lesson("en/a.md")
    expected = built(site)
    for name in (
        ".DS_Store",
        "a.md~",
        "#a.md#",
        ".a.md.swp",
        "a.md.bak",
        "._a.md",
        "README.md",
        "_notes.md",
        "~$a.md",
    ):
        site.write(f"courses/c/en/{name}", b"\xff\x00")
    site.write("courses/c/en/data/rows.json", "[1, 2]")
    assert built(site) == expected


def test_names_with_spaces_and_decomposed_accents_under_the_c_locale(site, monkeypatch):
    site.lesson(unicodedata.normalize("NFD", "bg/край.md"))
    site.write(unicodedata.normalize("NFD", "courses/c/assets/my café.png"), png())
    site.lesson("bg/my lesson.md", "[end](край.md) ![A cup](<my café.png>)")
    monkeypatch.setenv("LC_ALL", "C")
    assert site.run("check", "--strict").returncode == site.run("build").returncode == 0
    link = site.page("bg/my lesson").select_one("[data-lesson-body] a")
    assert link["href"].endswith("/bg/c/%D0%BA%D1%80%D0%B0%D0%B9/")
    assert (site.output / "bg/c/край/index.html").exists()


def test_yaml_scalars_stay_as_typed(site):
    options = ["no", "0.10", "010", "1:30", "null", "~", "1.", "true", "2024-01-02"]
    site.write("coursegen.yaml", "languages: [en, no]\n")
    site.write(
        "courses/c/no/a.md",
        f"---\ntitle: 1.10\nquiz:\n- q: null\n  answer: 0\n  options: [{', '.join(options)}]\n---\n",
    )
    assert site.problems() == []
    page = site.page("no/a")
    assert (page.html["lang"], page.h1.text) == ("no", "1.10")
    assert [label.text.strip() for label in page.select("[data-quiz] label")] == options


FAULTS = [
    ("a.json", '{\n"title": "x",\n"html": "a\nb"}', "syntax", 3, "control character"),
    ("a.json", '{"html": "",\n"quiz": [{"q": "a",\n"q": "b"}]}', "duplicate-key", 3, "'q'"),
    ("a.json", '{"html": "\\ud800"}', "syntax", 1, "surrogate"),
    ("a.json", '{"html": "",\n"order": "first"}', "wrong-type", 2, "a number"),
    ("a.json", "[1]", "wrong-type", 1, "a map"),
    ("a.json", "", "syntax", 1, "Invalid JSON"),
    ("a.json", "[" * 100_000, "too-deep", 1, "32"),
    ("a.yaml", "a: " + "[" * 100_000, "too-deep", 1, "32"),
    ("a.yaml", "title: x\nquiz:\n\t- q: y\n", "syntax", 3, "tabs"),
    ("a.yaml", "title: x\nhtml: y\ntitle: z\n", "duplicate-key", 3, "'title'"),
    ("a.yaml", "html: x\ntitle: !!python/object/apply:os.system [x]\n", "wrong-type", 2, "text"),
    ("a.yaml", "html: x\nexercise:\n  kind: pyton\n", "wrong-type", 3, "python"),
    ("a.md", "\n---\ntitle: Tuning: a guide\n---\n", "syntax", 3, "mapping values"),
    ("a.md", "---\ndraft：true\n---\n# Title", "syntax", 2, "full-width colon"),
    ("a.md", "---\ntitle: x\ndraft:\u00a0true\n---\n", "syntax", 3, "no-break"),
    ("a.yaml", "```yaml\nhtml: x\n```\n", "syntax", 1, "code fence"),
    ("a.md", "---\ntitle: x\n\nText", "syntax", 1, "never closed"),
    ("a.md", "---\ntitle: x\ntakeaways:\n- Note: this\n---\n", "wrong-type", 4, "takeaways[0]"),
    ("a.md", "---\ntitle: x\nsumary: y\n---\n", "unknown-key", 3, "sumary"),
    ("a.md", "---\ntitle: x\nlang: ar\n---\n", "path-mismatch", 3, "'en'"),
    ("a.md", "---\ntitle: x\naliases: [../../x]\n---\n", "bad-value", 3, "../../x"),
    ("a.md", "# Title".encode("utf-16"), "encoding", 1, "UTF-16"),
    ("a.md", "# Title\n\nДърво".encode("cp1251"), "encoding", 3, "not UTF-8"),
    ("a.md", b"x" * 5_000_001, "too-large", 1, "5 MB"),
    ("a.md", "# T\n" + ">" * 500 + " deep", "too-deep", 1, "100"),
    ("a.md", "# T\n" + "<div>" * 200_000, "too-deep", 1, "100"),
    ("a.md", "# T\n" + '<div markdown="1">\n' * 2000, "too-deep", 1, "100"),
    (
        "a.yaml",
        "a0: &a0 [x, x]\n"
        + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}, *a{n - 1}]\n" for n in range(1, 30)),
        "too-large",
        10,
        "aliases",
    ),
]


@pytest.mark.parametrize(
    ("name", "content", "code", "line", "words"), FAULTS, ids=range(len(FAULTS))
)
def test_faults_are_located_and_explained(site, name, content, code, line, words):
    site.write(f"courses/c/en/{name}", content)
    fault = next(problem for problem in site.problems() if problem.code == code)
    assert (fault.path, fault.line) == (f"courses/c/en/{name}", line)
    assert words in fault.message
    assert fault.hint


def test_other_keys_reach_the_theme_without_a_warning(site):
    site.write(
        "courses/c/en/a.md", "---\ntitle: x\nexercises: 20\nfeatured: false\nversion: 0.10\n---\n"
    )
    override = '{% extends "default/lesson.html" %}{% block main %}<p id="p">{{ params | tojson }}</p>{% endblock %}'
    site.write("themes/default/templates/lesson.html", override)
    assert site.problems() == []
    assert json.loads(site.page("en/a").select_one("#p").text) == {
        "exercises": 20,
        "featured": False,
        "version": "0.10",
    }


def test_unknown_settings_are_errors_that_suggest_the_nearest(site):
    site.lesson("en/a.md")
    site.write("coursegen.yaml", "title: x\nbaseURL: https://example.org/\n")
    site.write("courses/c/course.yaml", "title: x\nsections:\n- lesons: [a]\npassmark: 5\n")
    found = [
        (item.path, item.line, item.hint) for item in site.problems() if item.severity == "error"
    ]
    assert found == [
        ("coursegen.yaml", 2, "Did you mean 'baseUrl'?"),
        ("courses/c/course.yaml", 3, "Did you mean 'lessons'?"),
        ("courses/c/course.yaml", 4, "Did you mean 'passMark'?"),
    ]


@pytest.mark.parametrize(
    ("folder", "url", "tag", "direction"),
    [
        ("zh-Hant", "zh-hant", "zh-Hant", "ltr"),
        ("pt_br", "pt-br", "pt-BR", "ltr"),
        ("ar-EG", "ar-eg", "ar-EG", "rtl"),
        ("ckb", "ckb", "ckb", "rtl"),
        ("zh-TW", "zh-tw", "zh-TW", "ltr"),
        ("prs", "prs", "prs", "rtl"),
        ("az-Arab", "az-arab", "az-Arab", "rtl"),
        ("mn-Mong", "mn-mong", "mn-Mong", "ltr"),
        ("no-NO", "no-no", "no-NO", "ltr"),
        ("tet", "tet", "tet", "ltr"),
    ],
)
def test_language_folders(site, folder, url, tag, direction):
    site.lesson(f"{folder}/a.md")
    assert site.problems() == []
    html = site.page(f"{url}/a").html
    assert (html["lang"], html["dir"]) == (tag, direction)


def _places(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from _places(value)


@pytest.mark.slow
def test_no_record_causes_a_traceback(site, example):
    """Mangles real records, both in their values and in their bytes."""
    rng = random.Random(7)
    junk = [
        None,
        "",
        "x",
        -1,
        10**30,
        1.5,
        True,
        [],
        {},
        [None],
        [[]],
        {"a": {}},
        "nan",
        "<p",
        "../x",
        ["a", "a"],
    ]
    records = []
    for path in sorted((example.root / "courses").glob("*/en/[!_]*.md")):
        _, front, body = path.read_text("utf-8").split("---\n", 2)
        records.append(yaml.safe_load(front) | {"markdown": body[:300]})
    for number in range(300):
        original = rng.choice(records)
        for lang in ("en", "ar"):
            record = json.loads(json.dumps(original))
            for _ in range(rng.randrange(3)):
                holder, key = rng.choice(list(_places(record)))
                if rng.random() < 0.4:
                    del holder[key]
                else:
                    holder[key] = json.loads(json.dumps(rng.choice(junk)))
            data = bytearray(
                (
                    yaml.dump(record, Dumper=yaml.CSafeDumper) if number % 2 else json.dumps(record)
                ).encode()
            )
            if number % 5 == 0:
                data[rng.randrange(len(data))] = rng.choice(b"\t\n\"'[]{}:&*!\\\x07\xff")
            site.write(
                f"courses/c/{lang}/l{number}.{'yaml' if number % 2 else 'json'}", bytes(data)
            )
    problems = site.problems()
    assert len({problem.code for problem in problems}) > 8
    assert all(problem.line >= 1 and problem.hint for problem in problems)
    # Whatever passes validation must also render.
    for path in {problem.path for problem in problems if problem.severity == "error"}:
        for version in site.root.glob(f"courses/c/*/{path.rpartition('/')[2]}"):
            version.unlink()
    assert site.build().ok
