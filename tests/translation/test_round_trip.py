"""Export, fill and import, for the example site and for seeded random lessons."""

import random
import re
import shutil
import subprocess
from html import escape

import pytest
from bs4 import BeautifulSoup
from harness import REPOSITORY, needs_msgfmt, png

BODY = "[data-lesson-body]"
WORD = re.compile(r"[wш]\d+")
ODDITIES = [
    "50%",
    "{x}",
    '"q"',
    "it's",
    r"\*",
    "a & b",
    "1 < 2",
    "List<T>",
    "$5",
    "#",
    "中文",
    "عربي",
    "e\u0301",
]


class Author:
    """Writes lessons in which every translatable word is w<number>, and no code has such a word."""

    def __init__(self, seed):
        self.random, self.count = random.Random(seed), 0

    def word(self):
        self.count += 1
        return f"w{self.count}"

    def phrase(self, is_html=False, spaces=(" ",)):
        word, oddity = self.word, self.random.choice(ODDITIES)
        if is_html:
            choices = [
                f"<em>{word()}</em>",
                "<code>a &lt; b</code>",
                f'<a href="https://e.org/?a&amp;b">{word()}</a>',
            ]
        else:
            choices = [
                f"*{word()}*",
                "`a  <b>`",
                f"[{word()}](https://e.org/a_b)",
                "$x^2$",
                f"<b>{word()}</b>",
            ]
        pieces = self.random.sample(
            [*choices, word(), escape(oddity) if is_html else f"{word()} {oddity}"], 3
        )
        return (
            word() + "".join(self.random.choice(spaces) + piece for piece in pieces) + f" {word()}"
        )

    def markdown(self, depth=0):
        def inner(first, rest):
            return first + self.markdown(depth + 1).replace("\n", f"\n{rest}")

        leaves = [
            lambda: self.phrase(spaces=(" ", "\n", " ", "  \n", "\\\n")),
            lambda: (
                f"### {self.phrase()}{self.random.choice(['', ' ##', f' {{#id{self.count}}}'])}"
            ),
            lambda: f"{self.word()}\n---",
            lambda: "```python title=a.py\n# note\nif a:\n\n    b(':::')\n```",
            lambda: f"| {self.phrase()} | `a\\|b` |\n|---|--:|\n| 1 | {self.word()} |",
            lambda: f'![{self.word()}](https://e.org/a.png "{self.word()}")',
            lambda: f"![](https://e.org/a.png){{alt='{self.word()} it\\'s\n{self.word()}'}}",
            lambda: f"<div>\n<p>{self.phrase(True, (' ', chr(10)))}</p>\n</div>",
            lambda: f'<img src="https://e.org/a.png" alt="{self.word()}">\n{self.word()} *raw*',
            lambda: f'<svg viewBox="0 0 9 9">\n<text x="1">{self.word()} &amp;</text>\n</svg>',
            lambda: "$$\ny = x\n$$",
        ]
        nests = [
            lambda: inner(f"- {self.word()}\n\n  ", "  ") + f"\n- [ ] {self.phrase()}",
            lambda: inner("1. ", "   "),
            lambda: inner("> ", "> "),
            lambda: inner("> [!NOTE]\n> ", "> "),
            lambda: f":::tip {self.phrase()}\n{inner('', '')}\n:::",
            lambda: f'<aside markdown="1">\n\n{inner("", "")}\n\n</aside>',
        ]
        blocks = self.random.choices(leaves + nests * (depth < 2), k=2 if depth else 8)
        return "\n\n".join(block() for block in blocks)

    def html(self, depth=0):
        def phrase():
            return self.phrase(True, (" ", "\n  "))

        leaves = [
            lambda: f"<p>{phrase()}</p>",
            lambda: f"<h2>{phrase()}</h2>",
            lambda: (
                '<div class="code-block"><div class="code-head"><button>Run</button></div><pre>a\n b</pre></div>'
            ),
            lambda: f"<table><tr><th>{phrase()}<td>1</table>",
            lambda: (
                f'<figure><img src="https://e.org/a.png" alt="{self.word()} &quot;"><figcaption>{phrase()}'
                "</figcaption></figure>"
            ),
            lambda: (
                f'<svg viewBox="0 0 9 9"><title>{self.word()}</title><path d="M0 0"/>'
                f"<text>{self.word()} <tspan>{self.word()}</tspan></text></svg>"
            ),
            lambda: f"<!-- note --><p>{phrase()} <math><mi>x</mi></math> {self.word()}</p>",
        ]
        nests = [
            lambda: f"<ul><li>{phrase()}{self.html(depth + 1)}{self.word()}</li></ul>",
            lambda: f'<a href="https://e.org/"><div>{self.word()}</div></a>',
            lambda: (
                f'<aside class="callout"><p class="callout-title">{phrase()}</p>{self.html(depth + 1)}</aside>'
            ),
        ]
        return "\n".join(
            block()
            for block in self.random.choices(leaves + nests * (depth < 2), k=2 if depth else 8)
        )

    def write_lesson(self, site, name):
        is_html = self.random.random() < 0.4
        options = [
            self.phrase(is_html),
            {"text": self.phrase(is_html), "why": self.phrase(is_html)},
        ]
        fields = {
            "title": self.word(),
            "quiz": [{"q": self.phrase(is_html), "options": options, "answer": 0}],
        }
        if is_html:
            site.write(
                f"courses/c/en/{name}.{self.random.choice(['json', 'yaml'])}",
                fields | {"html": self.html()},
            )
        else:
            site.lesson(f"en/{name}.md", self.markdown(), **fields)


def body(site, path):
    return site.page(path).select_one(BODY)


def without_wrapping(element):
    """A callout's default title is an interface string, not one of the lesson's messages."""
    html = re.sub(r'<p class="callout-title">[^<]*</p>', "", element.decode_contents())
    return re.sub(r"(?<=[\w>]) ?(?=<)|(?<=>) ", "", " ".join(html.split()))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.slow
def test_random_lessons(i18n, seed):
    author, site, names = Author(seed), i18n.site, [f"l{number}" for number in range(8)]
    for name in names:
        author.write_lesson(site, name)
    # Only in a variant of English do English words need no language of their own.
    translations = {"en-ca": lambda text: text, "tet": lambda text: re.sub(r"\bw(?=\d)", "ш", text)}
    for lang, translate in translations.items():
        i18n.export(lang)
        i18n.fill(lambda message, translate=translate: translate(message.id))
        i18n.succeed("import", "work.po")
        assert all(
            filled == (translate(source), False) for source, filled in i18n.export(lang).items()
        )
    assert site.build().ok and set(i18n.states().values()) == {"source", "current"}
    for name in names:
        source, translated = body(site, f"en/{name}"), body(site, f"tet/{name}")
        assert body(site, f"en-ca/{name}").decode_contents() == source.decode_contents()
        assert without_wrapping(translated).replace("ш", "w") == without_wrapping(source)
        alts = " ".join(image["alt"] for image in translated.select("img"))
        quiz = site.page(f"tet/{name}").select_one("[data-quiz]").get_text(" ")
        assert {word[0] for word in WORD.findall(f"{translated.get_text(' ')} {alts} {quiz}")} == {
            "ш"
        }


@pytest.mark.parametrize(
    "text", ["1. Juli", "- so", "# eins", "> so", ":::tip", "---", "a | b", "[x]: y", "a ] 'b'"]
)
def test_a_translation_that_looks_like_markup_stays_text(i18n, text):
    i18n.site.lesson(
        "en/a.md", "Text\n\n- Item\n\n| Cell |\n|---|\n\n![Alt](a.png)\n\n![](a.png){alt='Other'}"
    )
    i18n.site.write("courses/c/assets/a.png", png())
    i18n.export("de")
    i18n.fill(lambda message: text)
    i18n.succeed("import", "work.po")
    assert i18n.site.problems() == []
    shown = body(i18n.site, "de/a")
    assert [shown.select_one(tag).text for tag in ("p", "li", "th")] == [text] * 3
    assert [image["alt"] for image in shown.select("img")] == [text] * 2


@needs_msgfmt
@pytest.mark.slow
def test_the_example_site(i18n):
    shutil.copytree(REPOSITORY / "courses", i18n.site.root / "courses", dirs_exist_ok=True)
    assert {state for name, state in i18n.states().items() if name.startswith("ar/")} == {"current"}
    i18n.export("en-ca")
    subprocess.run(["msgfmt", "--check", "-o", "work.mo", "work.po"], check=True)
    i18n.fill(lambda message: message.id)
    i18n.succeed("import", "work.po")
    assert i18n.site.problems() == []
    sources = list((i18n.site.root / "courses").glob("*/en/[!_]*.*"))
    for path in sources:
        pages = (
            i18n.site.output / lang / path.parts[-3] / path.stem / "index.html"
            for lang in ("en", "en-ca")
        )
        source, copy = (
            BeautifulSoup(page.read_bytes(), "html.parser").select_one(BODY) for page in pages
        )
        assert copy["lang"] == "en-CA"
        # How a typed answer is compared rightly depends on the language.
        for box in (*source.select("[data-rules]"), *copy.select("[data-rules]")):
            del box["data-rules"]
        assert (
            re.sub(r'(?<=[/"])(?i:en-ca)(?=[/"])', "en", copy.decode_contents())
            == source.decode_contents()
        )
    assert len(sources) > 10


def test_a_formula_in_a_cell_keeps_its_bars_as_typed(i18n):
    cell = r"Then $P(A|B)$ or $\|x\| |y|$"
    i18n.site.lesson("en/a.md", f"| {cell} |\n|---|")
    i18n.export("de")
    i18n.fill(lambda message: message.id.replace("Then", "Dann"))
    i18n.succeed("import", "work.po")
    assert cell.replace("Then", "Dann") in (i18n.site.root / "courses/c/de/a.md").read_text("utf-8")
    assert i18n.site.problems() == []
