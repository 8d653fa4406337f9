"""Generated expressions between right-to-left words, judged by where the browser draws each glyph."""

import random
import re
from html import escape

import pytest
from harness import SiteFolder, hosted

SEED = 4
WORDS = {
    "ar": ["المعادلة", "بسيطة", "هنا"],
    "fa": ["معادله", "است", "ساده"],
    "he": ["המשוואה", "כאן", "פשוטה"],
}
ZEROS = {"ar": "0٠", "fa": "0۰", "he": "0"}
# What comes before the expression and after it, as typed, and the signs of those as drawn.
SETTINGS = [
    ("{word} ", " {word}", "{}"),
    ("{word} ", ".", ".{}"),
    ("{word}: ", "! {word}", "!{}:"),
    ("", " {word}", "{}"),
    ("{word} ({word} ", ") {word}", "){}("),
    ('"{word} ', '" {word}', '"{}"'),
]
# What is not a right-to-left letter or a space, from the left. A bracket is as typed, unmirrored.
AS_DRAWN = r"""(elements) => elements.map((element) => {
  const glyphs = [], walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range();
  while (walker.nextNode()) {
    for (const { 0: character, index } of walker.currentNode.data.matchAll(/[^\s\u05d0-\u064a\u2066-\u2069\u202b-\u202d]/g)) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + 1);
      const box = range.getBoundingClientRect();
      glyphs.push([box.left + box.width / 2, character]);
    }
  }
  return glyphs.sort((a, b) => a[0] - b[0]).map((glyph) => glyph[1]).join("");
})"""


class Expressions(random.Random):
    """Each method makes one kind of thing that teachers write."""

    zero = "0"

    def number(self):
        return "".join(chr(ord(self.zero) + int(digit)) for digit in str(self.randint(1, 99)))

    def chain(self, operands, operators):
        space = self.choice(["", " ", " "])
        text = operands[0]
        for operand in operands[1:]:
            text += f"{space}{self.choice(operators)}{space}{operand}"
        return text

    def equation(self):
        letter = self.choice("xyπ")
        unknown = self.choice(["{0}", "{1}{0}", "{0}²", "f({0})", "({0} − {1})", "|{0}|", "√{0}"])
        operands = [unknown.format(letter, self.number()), self.number(), self.number()]
        self.shuffle(operands)
        return self.choice(["", "", "-"]) + self.chain(operands, "+-×÷/=<≥")

    def arithmetic(self):
        return self.chain([self.number() for _ in range(self.randint(2, 4))], "+-×÷=<")

    def interval(self):
        ends = f"{self.choice(['', '-'])}{self.number()}, {self.choice([self.number(), '∞', 'b'])}"
        return self.choice(["({})", "[{}]", "[{})", "({}]", "]{}[", "{{{}}}"]).format(ends)

    def ion(self):
        return self.choice(["Na", "SO₄", "Ca(OH)₂", "NH4"]) + self.choice(["⁺", "²⁻", "+", "³⁺"])

    def quantity(self):
        unit = self.choice(["°C", "m/s²", "kg", "km/h", "Ω", "µm", "mol·L⁻¹", "℃"])
        return f"{self.choice(['', '-', '~'])}{self.number()}{self.choice(['', ' '])}{unit}"

    def path(self):
        start = self.choice(["/", "./", "../", "~/.", "C:\\", "**/", "*.", "$HOME/", "2024/"])
        return start + self.choice(["data", "a_b", "01"]) + self.choice(["/", "/*", ".py", "/*.*"])

    def name(self):
        start = self.choice(["", ".", "--", "@", "__", "#", "<"])
        return start + self.choice(["C", "fit"]) + self.choice(["++", "#", "()", "_", "[0]", ">"])


def cases(lang, count):
    """Each sentence, with its signs as they should be drawn."""
    make = Expressions(f"{SEED}{lang}")
    kinds = [make.equation, make.equation, make.interval, make.ion, make.quantity, make.path]
    kinds += [make.name] if lang == "ar" else [make.name, make.arithmetic]
    for index in range(count):
        make.zero = make.choice(ZEROS[lang])
        expression = kinds[index % len(kinds)]()
        before, after, drawn = make.choice(SETTINGS)
        word = make.choice(WORDS[lang])
        sentence = before.format(word=word) + expression + after.format(word=word)
        yield sentence, drawn.format(expression.replace(" ", ""))


def as_markdown(text):
    return re.sub(r"[\\`*_\[\]<>$~#(.)-]", lambda sign: f"&#{ord(sign[0])};", text)


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    site = SiteFolder(tmp_path_factory.mktemp("expressions"))
    for lang in WORDS:
        sentences = [as_markdown(sentence) for sentence, _ in cases(lang, 400)]
        labels = "".join(
            f'<text y="{20 * index}">{escape(sentence)}</text>'
            for index, (sentence, _) in enumerate(cases(lang, 40))
        )
        body = "\n\n".join([*sentences, f'<svg viewBox="0 0 400 800">{labels}</svg>'])
        options = [*sentences[:40], "10 - 3", "(3, 4)"]
        quiz = [{"q": "?", "options": options, "answer": 0}]
        site.lesson(f"{lang}/a.md", body, title=next(cases(lang, 1))[0], quiz=quiz)
    assert site.build().ok
    with hosted(site.output) as address:
        yield address


@pytest.mark.parametrize("lang", WORDS)
def test_expressions_read_as_typed(new_page, url, lang):
    page = new_page(viewport={"width": 1400, "height": 800})  # no line wraps
    page.goto(f"{url}{lang}/c/a/")
    sentences, expected = zip(*cases(lang, 400), strict=True)
    page.evaluate(
        """async (sentences) => {
          const main = document.querySelector("script[src$='main.js']").src;
          const { showText } = await import(new URL("search/direction.js", main));
          const { lang } = document.documentElement;
          const language = { tag: lang, dir: "rtl", isolate_signs: true, arithmetic: lang === "ar" ? "rtl" : "ltr" };
          for (const text of sentences)
            document.body.append(showText(document.createElement("address"), { text }, language));
        }""",
        sentences,
    )
    places = {"h1": 1, ".prose > p": 400, "svg text": 40, "[data-quiz] label": 40, "address": 400}
    for place, count in places.items():
        drawn = page.eval_on_selector_all(place, AS_DRAWN)[:count]
        triples = zip(sentences[:count], expected[:count], drawn, strict=True)
        assert [triple for triple in triples if triple[1] != triple[2]] == [], place
    subtraction = "3-10" if lang == "ar" else "10-3"
    assert page.eval_on_selector_all("[data-quiz] label", AS_DRAWN)[40:] == [subtraction, "(3,4)"]


def test_arabic_may_have_its_arithmetic_as_typed(site, host, page):
    site.write("coursegen.yaml", {"languages": [{"code": "ar", "arithmetic": "ltr"}]})
    site.lesson("ar/a.md", "احسب 10 - 3 هنا\n\nاحسب ١٠ - **٣** هنا\n\nاكتب `pip` install هنا")
    assert site.problems() == []
    page.goto(f"{host(site.output)}ar/c/a/")
    assert page.eval_on_selector_all(".prose > p", AS_DRAWN) == ["10-3", "١٠-٣", "pipinstall"]
