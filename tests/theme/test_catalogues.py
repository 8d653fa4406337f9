"""The built-in interface strings: their catalogues, and what a reader sees of them."""

import gettext
import gzip
import re
import runpy
import subprocess
from collections import Counter

import pytest
from babel import Locale
from babel.messages.pofile import read_po
from harness import REPOSITORY, SiteFolder, hosted, needs_msgfmt
from playwright.sync_api import expect

from coursegen.render.sources import _MESSAGE

LOCALES = REPOSITORY / "themes" / "default" / "locales"
TRANSLATED = [
    "ar",
    "bg",
    "de",
    "es",
    "fa",
    "fr",
    "he",
    "hi",
    "ja",
    "pt",
    "ru",
    "tr",
    "ur",
    "zh-Hans",
    "zh-Hant",
]
SCRIPT = runpy.run_path(str(REPOSITORY / "scripts" / "messages.py"))
BIDI_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")


def catalogue(name):
    with (LOCALES / name).open("rb") as file:
        return read_po(file, abort_invalid=True)


def ids(messages):
    return {message.id for message in messages if message.id}


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


def test_template_is_up_to_date():
    expected = SCRIPT["po_text"](SCRIPT["TEMPLATE_HEADER"], SCRIPT["extract"]())
    assert (LOCALES / "messages.pot").read_text("utf-8") == expected, "Run `make messages`."


@pytest.mark.slow
def test_extraction_and_the_build_find_the_same_messages_in_scripts():
    scripts = (REPOSITORY / "themes" / "default" / "js").rglob("*.js")
    published = {
        literal[1:-1] for path in scripts for literal in _MESSAGE.findall(path.read_text("utf-8"))
    }
    extracted = ids(SCRIPT["extract"]("themes/default/js/"))
    assert "Correct!" in published
    assert {key if isinstance(key, str) else key[0] for key in extracted} == published


def test_every_catalogue_is_listed_here():
    assert {path.stem for path in LOCALES.glob("*.po")} == {"en", *TRANSLATED}


@pytest.mark.parametrize("tag", TRANSLATED)
def test_catalogue_is_complete_and_keeps_the_placeholders(tag):
    messages = catalogue(f"{tag}.po")
    assert ids(messages) == ids(catalogue("messages.pot"))
    numbers_of_form = Counter(map(gettext.c2py(messages.plural_expr), range(200)))
    assert sorted(numbers_of_form) == list(range(messages.num_plurals))
    for message in filter(lambda message: message.id, messages):
        source, forms = (
            (message.id[1], message.string)
            if message.pluralizable
            else (message.id, [message.string])
        )
        assert len(forms) == (messages.num_plurals if message.pluralizable else 1), source
        assert not message.fuzzy, source
        for index, form in enumerate(forms):
            assert form and not BIDI_CONTROLS.search(form), source
            # A form for one number alone may spell it out, as Arabic does with its dual.
            spelt_out = {"count"} if message.pluralizable and numbers_of_form[index] == 1 else set()
            assert placeholders(form) | spelt_out == placeholders(source), source


@pytest.mark.parametrize(
    "tag", ["ar", "bg", "de", "es", "fa", "fr", "hi", "ja", "ru", "tr", "ur", "zh-Hans"]
)
def test_plural_rule_groups_numbers_as_cldr_does(tag):
    form, category = (
        gettext.c2py(catalogue(f"{tag}.po").plural_expr),
        Locale.parse(tag, sep="-").plural_form,
    )
    pairs = {(form(count), category(count)) for count in range(1000)}
    assert len(pairs) == len(dict(pairs)) == len({name for _, name in pairs})


@pytest.mark.parametrize("tag", ["en", *TRANSLATED])
@needs_msgfmt
def test_catalogue_passes_msgfmt(tag, tmp_path):
    command = ["msgfmt", "--check", "-o", tmp_path / "messages.mo", LOCALES / f"{tag}.po"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("lang", "label"),
    [("zh", "检查"), ("zh-TW", "檢查"), ("zh-HK", "檢查"), ("pt-BR", "Verificar"), ("sw", "Check")],
)
def test_language_gets_the_nearest_catalogue(site, lang, label):
    site.lesson(f"{lang}/a.md", quiz=[{"q": "1 + 1?", "accept": ["2"]}])
    assert site.build().ok
    assert site.page(f"{lang.lower()}/a").select_one("[data-action=check]").text == label


def test_no_language_gets_strings_or_digits_of_another_script(site):
    for lang in ("ur-Latn", "fa-Latn", "ru-Latn", "ur-Aran", "zh-Hant"):
        site.lesson(f"{lang}/a.md")
    site.write("themes/default/locales/zh.po", 'msgid "Edit this page"\nmsgstr "编辑"\n')
    site.write("coursegen.yaml", "editUrl: https://example.org/edit/")
    assert site.build().ok
    for lang in ("ur-latn", "fa-latn", "ru-latn"):
        assert site.page(f"{lang}/a").select_one(".facts span").text == "Lesson 1 of 1"
    assert "سبق" in site.page("ur-aran/a").select_one(".facts span").text
    assert "編輯" in site.page("zh-hant/a").select_one(".edit-link").text


def test_site_overrides_one_string_and_adds_a_language_with_plurals(site):
    for lang in ("bg", "pl"):
        for name in "ab":
            site.lesson(f"{lang}/{name}.md", quiz=[{"q": "1 + 1?", "accept": ["2"]}])
    site.write("themes/default/locales/bg.po", 'msgid "Check"\nmsgstr "Изпрати"\n')
    site.write(
        "themes/default/locales/pl.po",
        'msgid ""\nmsgstr "Plural-Forms: nplurals=3; plural=(n==1 ? 0 : n>=2 && n<=4 ? 1 : 2);\\n"\n\n'
        'msgid "{count} lesson"\nmsgid_plural "{count} lessons"\n'
        'msgstr[0] "{count} lekcja"\nmsgstr[1] "{count} lekcje"\nmsgstr[2] "{count} lekcji"\n',
    )
    assert site.problems() == []
    assert site.page("bg/a").select_one(".question-actions").text.split() == [
        "Изпрати",
        "Покажи",
        "отговора",
    ]
    assert site.page("bg/").select_one(".facts span").text == "2 урока"
    assert site.page("pl/").select_one(".facts span").text == "2 lekcje"


@pytest.fixture(scope="module")
def quizzes(tmp_path_factory):
    """One lesson in several languages, with no Latin letter in its content."""
    site = SiteFolder(tmp_path_factory.mktemp("quizzes"))
    quiz = [{"q": f"{number} + 0 =", "accept": [str(number)]} for number in range(11)]
    quiz.append({"q": "> 1", "options": ["1", "2", "3"], "answer": [1, 2]})
    for lang in ("bg", "ar", "ar-EG", "fa"):
        site.lesson(f"{lang}/a.md", "1.", title="1", quiz=quiz)
    assert site.problems() == []
    with hosted(site.output) as url:
        yield site, url


def answer(page, number, text):
    field = page.locator("[data-quiz] input[type=text]").nth(number)
    field.fill(str(text))
    field.press("Enter")


def test_bulgarian_quiz_is_all_in_bulgarian(quizzes, page):
    page.goto(f"{quizzes[1]}bg/c/a/")
    score, verdicts = page.locator("[data-score]"), page.locator("[data-verdict]")
    checks = page.get_by_role("button", name="Провери")
    checks.nth(3).click()
    expect(verdicts.nth(3)).to_have_text("Първо дайте отговор.")
    answer(page, 2, 99)
    expect(verdicts.nth(2)).to_have_text("Не съвсем.")
    expect(score).to_have_text("0 верни отговора от 12")
    answer(page, 0, 0)
    expect(verdicts.first).to_have_text("Вярно!")
    expect(score).to_have_text("1 верен отговор от 12")
    answer(page, 1, 1)
    expect(score).to_have_text("2 верни отговора от 12")
    page.get_by_role("checkbox", name="2").check()
    checks.last.click()
    expect(verdicts.last).to_have_text("Има още за избиране.")
    expect(page.get_by_role("button", name="Нов опит")).to_be_visible()
    assert re.findall("[A-Za-z]+", page.locator("main").text_content()) == []
    labels = page.eval_on_selector_all(
        "[aria-label]", "all => all.map(element => element.ariaLabel)"
    )
    assert labels and re.findall("[A-Za-z]+", " ".join(labels)) == []
    assert page.errors == []


def test_arabic_score_takes_each_plural_form(quizzes, page):
    page.goto(f"{quizzes[1]}ar/c/a/", wait_until="networkidle")
    score = page.locator("[data-score]")
    answer(page, 0, 99)
    expect(score).to_have_text("لا إجابات صحيحة من 12")
    forms = {1: "إجابة صحيحة واحدة", 2: "إجابتان صحيحتان", 11: "11 إجابة صحيحة"}
    for number in range(11):
        answer(page, number, number)
        expect(score).to_have_text(forms.get(number + 1, f"{number + 1} إجابات صحيحة") + " من 12")


@pytest.mark.parametrize(
    ("lang", "position", "score"),
    [
        ("fa", "درس ۱ از ۱", "۱ پاسخ درست از ۱۲"),
        ("ar-eg", "الدرس ١ من ١", "إجابة صحيحة واحدة من ١٢"),
    ],
)
def test_numbers_use_the_digits_of_the_language(quizzes, page, lang, position, score):
    site, url = quizzes
    assert site.page(f"{lang}/a").select(".facts span")[0].text == position
    page.goto(f"{url}{lang}/c/a/", wait_until="networkidle")
    answer(page, 0, 0)
    expect(page.locator("[data-score]")).to_have_text(score)


def test_no_language_takes_a_lesson_over_its_script_budget(site, example, example_url, new_page):
    for tag in TRANSLATED:
        site.lesson(f"{tag}/a.md")
    assert site.build().ok
    page, urls = new_page(service_workers="block"), set()
    page.on("request", lambda request: urls.add(request.url))
    page.goto(f"{example_url}en/ml-crash-course/overfitting/", wait_until="networkidle")
    scripts = [
        example.output / url.removeprefix(example_url) for url in urls if url.endswith(".js")
    ]
    shared = sum(
        len(gzip.compress(path.read_bytes())) for path in scripts if path.parent.name != "strings"
    )
    totals = {
        path.stem: shared + len(gzip.compress(path.read_bytes()))
        for path in site.output.rglob("strings/*.js")
    }
    assert shared and len(totals) == len(TRANSLATED)
    assert {lang: total for lang, total in totals.items() if total > 15_000} == {}
