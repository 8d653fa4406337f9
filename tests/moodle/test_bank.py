"""`export moodle`. moodle-xml-parser reads the types that it knows, and ElementTree the others."""

import base64
import contextlib
import io
import re
import shutil
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from harness import REPOSITORY, SiteFolder
from moodle import awkward_course
from moodle_xml_parser.parser import parse_file
from PIL import Image

from coursegen.cli import main
from coursegen.content.boxes import Box, box_for_words
from coursegen.load.languages import describe_language
from coursegen.model.records import LanguageRecord
from coursegen.targets.moodle.formulas import NotForMathJax, for_mathjax
from coursegen.targets.moodle.numbers import with_other_prefixes
from coursegen.targets.moodle.spellings import spellings_of

# The grades that Moodle's importer accepts, in per cent, as far as they can be a share of 100.
GRADES = (100, 50, 33.33333, 25, 20, 16.66667, 14.28571, 12.5, 11.11111, 10, 5)


class Bank:
    def __init__(self, root, path, *arguments):
        self.path = path
        with contextlib.redirect_stderr(io.StringIO()) as errors:
            assert main(["export", "moodle", str(root), "-o", str(path), *arguments]) == 0
        self.notes = errors.getvalue()
        self.questions, self.categories = {}, {}
        category = None
        for question in ElementTree.parse(path).getroot():
            category = question.findtext("category/text") or category
            if name := question.findtext("idnumber"):
                self.questions[name], self.categories[name] = question, category
        by_name = {(self.categories[key], each.findtext("name/text")) for key, each in self}
        assert len(by_name) == len(self.questions)

    def __iter__(self):
        return iter(self.questions.items())

    def source(self, name, field="questiontext"):
        return self.questions[name].findtext(f"{field}/text")

    def shown(self, name, field="questiontext"):
        return BeautifulSoup(self.source(name, field), "html.parser")

    def answers(self, name):
        return [answer.findtext("text") for answer in self.questions[name].findall("answer")]

    def parsed(self, kind):
        """By the independent parser, which keeps the order and drops the id numbers."""
        names = [name for name, question in self if question.get("type") == kind]
        return dict(zip(names, parse_file(self.path)[kind], strict=True))


def words(html):
    return BeautifulSoup(f"<p>{html}", "html.parser").text


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    site = SiteFolder(tmp_path_factory.mktemp("awkward"))
    awkward_course.write(site)
    return site


@pytest.fixture(scope="module")
def bank(awkward):
    return Bank(awkward.root, awkward.root / "bank.xml", "--strict")


def test_categories_follow_the_sections_and_never_merge(bank):
    top = "Signs &amp; &lt;tags&gt; (en)"
    assert list(dict.fromkeys(bank.categories.values())) == [
        f"{top}/Input//output",
        f"{top}/Input//output/ //etc// ",
        f"{top}/Input//output/Checkpoint",
        f"{top}/Input//output (again)",
        f"{top}/top (peak)",
        f"{top}/Final assessment",
    ]


def test_names_keep_their_tags_and_fit_moodles_columns(bank):
    assert bank.source("choices/one", "name") == "1.1 Choices: Which is Vec&lt;T&gt;?"
    assert max(len(name) for name, _ in bank) == 100
    assert max(len(bank.source(name, "name")) for name, _ in bank) <= 255


def test_a_choice_keeps_its_key_feedback_hint_and_points(bank):
    question = bank.parsed("multichoice")["choices/one"]
    assert [option.score_fraction for option in question.options] == [0, 100, 0]
    assert (question.single, question.shuffle_answers, question.default_grade) == (True, True, 4)
    assert [words(answer) for answer in bank.answers("choices/one")] == ["<a> <b>", "]]>", "0"]
    assert "It <em>is</em>." in question.options[1].feedback
    assert bank.shown("choices/one", "hint").text == "Look."
    feedback = bank.shown("choices/one", "generalfeedback")
    assert feedback.text == "See the next lesson and this."
    assert [link["href"] for link in feedback("a")] == ["https://example.com/a_(b)"]


@pytest.mark.parametrize("right", [1, 3, 7, 11, 19, 20])
def test_only_the_right_ticks_earn_full_marks(bank, right):
    question = bank.parsed("multichoice")[f"choices/ticks-{right}"]
    grades = [option.score_fraction for option in question.options]
    assert not question.single
    assert all(grade in GRADES for grade in grades[:right])
    assert sum(grades[:right]) == pytest.approx(100, abs=1e-4)
    assert grades[right:] == [-100, -100]


def test_typed_answers_have_no_wildcards_and_keep_their_case(bank):
    assert bank.answers("typed/star") == [r"a\*b", r"\\*"]
    assert bank.questions["typed/star"].findtext("usecase") == "1"
    words = ["don't", "don’t", "H₂O", "H2O", "two lines"]
    assert bank.answers("typed/words") == [word + end for word in words for end in ("", ".")]
    assert bank.questions["typed/words"].findtext("usecase") == "0"


@pytest.mark.parametrize(
    ("lang", "answer", "rules", "typed"),
    [
        ("ar", "الإحصاءُ 3", {}, "الاحصاء ٣"),
        ("ar", "2.5", {}, "٢٫٥"),
        ("de", "Größe", {}, "Groesse"),
        ("en", "2.5 kg", {}, "2,5 kg"),
        ("fr", "0,5", {}, ".5"),
        ("fr", "0,5", {}, "1/2"),
        ("en", "-3/4", {}, "-0.75"),
        ("tr", "ılık", {}, "ILIK"),
        ("en", "f('a b', 1)", {"as": "code", "language": "python"}, 'f("a b",1)'),
        ("en", "WHERE a = 'B'", {"as": "code", "language": "sql"}, "where a='B'"),
    ],
)
def test_the_usual_spellings_are_listed(lang, answer, rules, typed):
    language = describe_language(LanguageRecord(lang))
    box = box_for_words([answer], language, language, exact=False)
    spellings = spellings_of(Box([answer], box.rules | rules | {"isInString": False}), language)
    assert spellings.answers[0] == answer
    assert typed in spellings.answers
    assert spellings.is_case_sensitive == (lang == "tr" or bool(rules))


def test_gaps_share_the_points_and_are_escaped(bank):
    gaps = bank.parsed("cloze")["typed/weights"].gaps
    keys = [[option.answer for option in gap.options if option.score == 100] for gap in gaps]
    assert keys == [["100", "100.0", "100,0"], ["steam", "steam.", "vapour", "vapour."]]
    assert [(gap.sub_type, gap.sub_grade) for gap in gaps] == [
        ("SHORTANSWER", 3),
        ("SHORTANSWER", 2),
    ]
    assert re.findall(r"\{.*?\}", bank.source("typed/signs")) == [
        "{1:SHORTANSWER_C:=a&#126;b~=&#35;1~=x&#125;y~=&#38;amp;~=&#92;*"
        "~=c&#92;&#92;&#125;d~=e&#92;&#92;&#92;&#35;}"
    ]
    code = bank.shown("practice/exercise/blank").pre.text
    assert code == r"if a < b: x = {'k': {1:SHORTANSWER_C:=a \* b~=a\*b}}"


def test_numbers_are_given_as_moodle_can_judge_them(bank):
    def quantity(name):
        [answer] = bank.questions[name].findall("answer[@fraction='100']")
        return answer.findtext("text"), answer.findtext("tolerance"), bank.shown(name).p.text

    assert quantity("typed/percent") == ("-200", "4", "____________ g")
    assert quantity("typed/planck") == ("6.626", "0.06626", "____________ × 10−34 J·s")
    texts = {"third": ["1/3"], "half": ["2/4", "1/2", "0.5", "0,5"], "long": ["1234567890" * 2]}
    for name, spellings in texts.items():
        assert bank.questions[f"typed/{name}"].get("type") == "shortanswer"
        assert bank.answers(f"typed/{name}") == spellings


def test_a_unit_with_another_prefix_leads_to_a_wrong_answer(bank):
    question = bank.questions["typed/percent"]
    first = question.find("answer")
    assert (float(first.findtext("text")), first.get("fraction")) == (200, "0")
    units = {
        unit.findtext("unit_name"): unit.findtext("multiplier") for unit in question.iter("unit")
    }
    assert [units.get(name) for name in ("g", "mg", "kg", "G")] == ["1", "-1", "-1", None]
    assert {"g", "kg", "Mg"} < set(with_other_prefixes("mg"))
    assert {"um", "μm"}.isdisjoint(with_other_prefixes("µm"))


def test_the_wrong_answer_never_overlaps_the_right_one(site, tmp_path):
    site.lesson("en/a.md", quiz=[{"id": "q", "q": "?", "number": 1, "tolerance": 1, "unit": "m"}])
    assert Bank(site.root, tmp_path / "bank.xml").answers("a/q") == ["1"]


def matched(bank, name):
    """Each left side with its right side, looked up under its letter if it has one."""
    letters = {row.th.text: row.td.text for row in bank.shown(name)("tr")}
    pairs = []
    for pair in bank.questions[name].findall("subquestion"):
        right = pair.findtext("answer/text")
        assert len(right) <= 255
        pairs.append((words(pair.findtext("text")), letters.get(right, words(right))))
    return pairs


def test_matching_and_order(bank):
    shared = [("Vinegar", "Acid"), ("", "Vec<T> &amp;"), ("Lemon", "Acid")]
    assert matched(bank, "pairs/shared") == shared
    assert matched(bank, "pairs/long") == [("a", awkward_course.LONG.strip()), ("b", "c")]
    twins = [("1", "Rinse"), ("2", r"Fill \(x\)"), ("3", "Rinse"), ("4", "Dry")]
    assert matched(bank, "pairs/twins") == twins
    assert [words(step) for step in bank.answers("pairs/order")] == ["First", "", "0"]
    order = bank.questions["pairs/order"]
    assert (order.findtext("selecttype"), order.findtext("gradingtype")) == (
        "ALL",
        "ALL_OR_NOTHING",
    )


def test_exercises_that_have_a_counterpart(bank):
    choices = bank.parsed("multichoice")
    assert [each.score_fraction for each in choices["practice/exercise/pick"].options] == [0, 100]
    assert len(bank.questions["practice/exercise/pick"].findall("hint")) == 2
    assert [each.score_fraction for each in choices["practice/exercise/bug"].options] == [0, 0, 100]
    assert words(bank.answers("practice/exercise/bug")[2]) == " 3      return m"
    assert [words(step) for step in bank.answers("practice/exercise/sort")] == ["a", "b", "c"]
    assert bank.shown("practice/exercise/sort", "generalfeedback").text == "By name."


def test_what_is_left_out_or_differs_is_named_at_its_line(awkward, bank):
    notes = re.findall(r"^(.*):(\d+): note\[(.*?)\] (.*)", bank.notes, re.MULTILINE)

    def named(phrase):
        found = []
        for path, line, code, message in notes:
            if phrase in message:
                lines = (awkward.root / path).read_text("utf-8").splitlines()
                where = "".join(lines[int(line) - 1 :][:2])
                found.append((code, re.search(r'id"?: "?([\w-]+)', where)[1]))
        return found

    assert named("left out") == [("not-in-bank", "ticks-21"), ("not-in-bank", "program")]
    assert not {"choices/ticks-21", "practice/exercise/program"} & bank.questions.keys()
    differences = {"10^-34": "planck", "same": "twins", r"\oiint": "mathml", "XML": "control"}
    for phrase, name in differences.items():
        assert named(phrase) == [("differs-in-moodle", name)]
    assert "where the site gives none. This holds for 10 questions." in bank.notes


def test_each_text_holds_the_files_that_it_shows(bank):
    files = {}
    for _, question in bank:
        for field in question.iterfind(".//*[@format]"):
            own = {each.get("name"): base64.b64decode(each.text) for each in field.findall("file")}
            assert set(re.findall(r'"@@PLUGINFILE@@/(.*?)"', field.findtext("text"))) == own.keys()
            files |= own
    assert sorted(name.rpartition(".")[2] for name in files) == ["csv", "svg", "svg", "webp"]
    [picture] = (content for name, content in files.items() if name.endswith(".webp"))
    assert Image.open(io.BytesIO(picture)).size == (9, 9)


def test_a_film_is_embedded_without_the_place_that_it_was_made_in(site):
    def film(kind, tags):
        box = (8 + len(tags)).to_bytes(4) + kind + tags
        return (8 + len(box)).to_bytes(4) + b"moov" + box

    site.write("courses/c/assets/a.mp4", film(b"udta", b"+42.69+023.32/"))
    site.lesson("en/a.md", quiz=[{"id": "q", "q": "![A film](a.mp4)", "accept": ["A film"]}])
    bank = Bank(site.root, site.root / "bank.xml")
    file = bank.questions["a/q"].find("questiontext/file")
    assert bank.shown("a/q").video["src"] == f"@@PLUGINFILE@@/{file.get('name')}"
    assert base64.b64decode(file.text) == film(b"free", bytes(14))


def test_a_drawing_is_a_file_with_the_themes_paint(bank, page):
    image = bank.shown("shown/drawing").img
    assert (image["alt"], image["width"]) == ("A box", "200")
    content = bank.questions["shown/drawing"].findtext("questiontext/file")
    page.emulate_media(color_scheme="dark")
    page.goto(f"data:image/svg+xml;base64,{content}")
    paint = "([name, key]) => getComputedStyle(document.querySelector(name))[key]"
    assert page.evaluate(paint, ["rect", "stroke"]) == "rgb(11, 107, 99)"
    assert page.evaluate(paint, ["text", "fill"]) == "rgb(176, 43, 36)"


def test_formulas_are_tex_that_needs_nothing_of_the_course(bank):
    formulas = re.findall(r"\\\((.*?)\\\)", bank.shown("shown/macros").text)
    assert formulas == [
        r"\frac{1}{2} < {\mathrm{H}{}_{2}\mathrm{O}}",
        r"\require{cancel}\cancel{x}",
    ]
    assert (
        r"\[\begin{aligned} a &= 1 \\[2pt] b &= 2 \end{aligned}\]" in bank.shown("shown/block").text
    )
    assert [math.text for math in bank.shown("shown/mathml")("math")] == ["∯x", "y"]


def test_tex_is_mended_or_refused_where_mathjax_reads_it_otherwise():
    assert for_mathjax(r"a&=b\\[x]&=y") == r"\begin{align*}a&=b\\{}[x]&=y\end{align*}"
    assert for_mathjax(r"a\\[2pt]b\label{c}") == r"\begin{gather*}a\\[2pt]b\end{gather*}"
    for tex in (r"\text{5\%}", r"\begin{dcases}a\end{dcases}", r"\text{سرعة}", r"\eqref{a}"):
        with pytest.raises(NotForMathJax):
            for_mathjax(tex)


def test_no_text_is_left_for_moodles_filters_to_change(bank):
    assert bank.shown("shown/listing").pre.text.splitlines() == [
        "  1  function f(n) { return n; }",
        "  2  f(8-1); // $$ {1:SA:=x} {#1} _______ @@PLUGINFILE@@/x",
    ]
    sources = [bank.source(name) for name in ("shown/listing", "shown/macros", "typed/star")]
    source = "".join([*sources, *bank.answers("shown/listing")[1:]])
    for sign in ("(n)", ":-)", "8-o", "$$", "{", "__", "@@"):
        assert sign not in source
    # MathJax reads what is shown, in which only a tag parts two dollar signs.
    assert not any("$$" in text for text in bank.shown("shown/macros").strings)


@pytest.mark.slow
def test_the_same_content_gives_the_same_bytes(awkward, bank, tmp_path):
    shutil.copytree(awkward.root / "courses", tmp_path / "courses")
    done = SiteFolder(tmp_path).run("export", "moodle", "-o", "bank.xml", timeout=100)
    assert done.stdout.startswith("Exported 34 questions into bank.xml")
    assert (tmp_path / "bank.xml").read_bytes() == bank.path.read_bytes()


def test_a_translation_has_the_key_that_its_readers_get(site):
    def english(name, options):
        quiz = [{"id": "q", "q": "Which?", "options": options, "answer": options.index("Yes")}]
        site.lesson(f"en/{name}.md", quiz=quiz)

    def arabic(name):
        site.lesson(
            f"ar/{name}.md", "نص.", quiz=[{"id": "q", "q": "أي؟", "options": ["نعم", "لا"]}]
        )

    for name in ("current", "stale", "unvouched", "fallback"):
        english(name, ["Yes", "No"])
    arabic("current")
    arabic("stale")
    site.write("courses/c/course.yaml", {"source": "en"})
    site.accept()
    english("stale", ["No", "Yes"])
    arabic("unvouched")
    bank = Bank(site.root, site.root / "bank.xml", "--lang", "ar")
    keys = {}
    for name, question in bank.parsed("multichoice").items():
        [right] = (option.answer for option in question.options if option.score_fraction == 100)
        marked = BeautifulSoup(right, "html.parser").select("[lang]")[-1]
        keys[name] = marked.text, marked["lang"], marked["dir"]
    assert keys == {
        "current/q": ("نعم", "ar", "rtl"),
        "fallback/q": ("Yes", "en", "ltr"),
        "stale/q": ("Yes", "en", "ltr"),
        "unvouched/q": ("Yes", "en", "ltr"),
    }
    named = re.findall(r"(\w+)\.md:1: .* in the source's language", bank.notes)
    assert sorted(named) == ["fallback", "stale", "unvouched"]


def test_it_writes_no_empty_bank_and_replaces_only_its_own(site, capsys):
    site.lesson("en/a.md")
    path = site.root / "bank.xml"
    command = ["export", "moodle", str(site.root), "-o", str(path)]
    assert main(command) == 2
    assert "no question" in capsys.readouterr().err
    assert not path.exists()
    site.lesson("en/a.md", quiz=[{"q": "Which?", "accept": ["This"]}])
    assert main(command) == main(command) == 0
    path.write_text('<?xml version="1.0" encoding="UTF-8"?>\n<quiz></quiz>')
    assert main(command) == 2
    assert path.read_text().endswith("<quiz></quiz>")


@pytest.mark.slow
def test_the_examples_have_their_pages_keys_in_every_language(example, tmp_path):
    compared = 0
    for folder in sorted(REPOSITORY.glob("courses/*/??")):
        course, lang = folder.parent.name, folder.name
        bank = Bank(example.root, tmp_path / "bank.xml", "--course", course, "--lang", lang)
        for name, question in bank.parsed("multichoice").items():
            place, _, question_id = name.rpartition("/")
            if "exercise" in name:
                continue
            if place.startswith(("final", "checkpoint/")):
                place = f"-/{place}"
            html = (example.output / lang / course / place / "index.html").read_text("utf-8")
            box = BeautifulSoup(html, "html.parser").find(attrs={"data-question": question_id})
            on_page = [option.has_attr("data-correct") for option in box.select("[data-option]")]
            assert [option.score_fraction > 0 for option in question.options] == on_page
            compared += 1
    assert compared > 50
