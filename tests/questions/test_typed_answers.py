"""What is right and wrong for a typed answer, as a learner's page judges it."""

import json
import re
from pathlib import Path

import yaml
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from coursegen.content.boxes import Box
from coursegen.load.languages import describe_language
from coursegen.model.records import LanguageRecord
from coursegen.targets.moodle.spellings import spellings_of

CASES = yaml.safe_load(Path(__file__).with_name("typed-answers.yaml").read_text("utf-8"))
# Types each text into the page's box of that index, presses Check, and awaits the box's mark.
VERDICTS = """async (texts) => {
  const boxes = document.querySelectorAll("[data-accept]");
  const verdicts = [];
  const until = async (isDone, text) => {
    const deadline = Date.now() + 45000;
    while (!isDone()) {
      if (Date.now() > deadline) throw new Error(`No verdict on ${text} at ${location}`);
      await new Promise((resolve) => setTimeout(resolve));
    }
  };
  for (const [index, text] of texts) {
    const box = boxes[index];
    box.value = text;
    box.dispatchEvent(new Event("input", {bubbles: true}));
    await until(() => !box.dataset.state, text);
    box.closest("[data-question], [data-exercise]").querySelector("[data-action=check]").click();
    await until(() => box.dataset.state, text);
    verdicts.push(box.dataset.state === "pass");
  }
  return verdicts;
}"""


def questions_by_language():
    rows = {
        lang: [({"accept": [answer]}, *typed) for answer, *typed in cases]
        for lang, cases in CASES["words"].items()
    }
    rows["en"] += [({"accept": [key], "exact": True}, *typed) for key, *typed in CASES["exact"]]
    for lang, cases in CASES["numbers"].items():
        rows[lang] += cases
    return rows


def wrong_verdicts(page, url, rows):
    cases = [
        (index, text, text in right)
        for index, (_, right, wrong) in enumerate(rows)
        for text in right + wrong
    ]
    page.goto(url, wait_until="load")
    verdicts = page.evaluate(VERDICTS, cases)
    return [
        (rows[index][0], text, verdict)
        for (index, text, expected), verdict in zip(cases, verdicts, strict=True)
        if verdict != expected
    ]


def fill(language, answers, template=None):
    return {
        "kind": "fill",
        "language": language,
        "template": template or "\n".join(f"{{{{{index}}}}}" for index in range(len(answers))),
        "blanks": [{"answers": [answer]} for answer in answers],
    }


def with_moodles_spellings(file, rows):
    """All that a Moodle bank lists must be right on the page too, and nothing that is wrong."""
    html = BeautifulSoup(file.read_text("utf-8"), "html.parser")
    language = describe_language(LanguageRecord(html.html["lang"]))
    widened = []
    for element, (key, right, wrong) in zip(html.select("[data-accept]"), rows, strict=True):
        box = Box(json.loads(element["data-accept"]), json.loads(element["data-rules"]))
        answers = []
        if box.rules["as"] != "number":
            answers, is_case_sensitive = spellings_of(box, language)
            flags = re.NOFLAG if is_case_sensitive else re.IGNORECASE
            taken = re.compile("|".join(map(re.escape, answers)), flags)
            assert [text for text in wrong if taken.fullmatch(text.strip())] == []
        widened.append((key, list(dict.fromkeys(right + answers)), wrong))
    return widened


def test_the_table_of_cases(site, host, page):
    pages = {}
    for lang, rows in questions_by_language().items():
        quiz = [{"q": f"Question {index}"} | row[0] for index, row in enumerate(rows)]
        site.write(f"courses/{lang.lower()}/{lang}/a.json", {"title": "A", "quiz": quiz})
        pages[f"{lang.lower()}/{lang.lower()}/a/"] = rows
    for language, rows in CASES["code"].items():
        site.lesson(f"en/{language}.md", exercise=fill(language, [row[0] for row in rows]))
        pages[f"en/c/{language}/"] = rows
    site.lesson("en/string.md", exercise=fill("python", ["a, b"], 'print("it\'s", "{{0}}")'))
    pages["en/c/string/"] = [("a, b", ["a, b"], ["a,b"])]
    assert site.problems() == []
    for path, rows in pages.items():
        pages[path] = with_moodles_spellings(site.output / path / "index.html", rows)
    url = host(site.output)
    found = [
        case for path, rows in pages.items() for case in wrong_verdicts(page, url + path, rows)
    ]
    assert found == []
    assert page.errors == []


def test_an_inherited_answer_keeps_its_language_and_is_typed_in_the_readers(site, host, page):
    answers = ["1,500", "API"]
    site.lesson("en/a.md", quiz=[{"q": answer, "accept": [answer]} for answer in answers])
    site.lesson("tr/a.md", quiz=[{"q": "Kaç?"}, {"q": "Ne?"}])
    site.accept()
    assert site.problems() == []
    rows = [("1,500", ["1500", "1.500"], ["1,5"]), ("API", ["api"], ["apa"])]
    assert wrong_verdicts(page, f"{host(site.output)}tr/c/a/", rows) == []


def test_an_answer_is_not_judged_without_the_comparing_code(site, host, page):
    site.lesson("en/a.md", quiz=[{"q": "Two?", "accept": ["2"]}])
    assert site.build().ok
    page.route("**/js/answers.js", lambda route: route.abort())
    page.goto(f"{host(site.output)}en/c/a/")
    page.get_by_label("Two?").last.fill("2")
    page.get_by_role("button", name="Check").click()
    expect(page.locator("[data-verdict]")).to_contain_text("could not be loaded")
    assert page.locator("[data-question]").get_attribute("data-state") is None
