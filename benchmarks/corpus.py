"""Writes a synthetic site.

A lesson has about 650 words, 4 headings, 3 listings, an inline SVG figure, 4 quiz questions and an
exercise. In a plain one, the rest is paragraphs and the code is all Python. A varied one also has
what `variety.py` makes. Prose differs on every page. Code differs between lessons, and is the same
in a lesson's translations unless `distinct_code` is set.
"""

import json
import random
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from markdown_it import MarkdownIt

from benchmarks import variety
from benchmarks.words import NAMES, SCRIPTS, Writer

Fields = dict[str, Any]


@dataclass(frozen=True)
class Corpus:
    """A catalogue's size and kind. The same values always give the same files."""

    courses: int = 10
    lessons: int = 25
    languages: tuple[str, ...] = tuple(SCRIPTS)
    is_varied: bool = True
    # What each lesson gets besides, by its name in `variety.FEATURES`.
    feature: str = ""
    format: str = "md"
    distinct_code: bool = False
    seed: str = "1"
    # A folder of en.txt, ar.txt, zh.txt and bg.txt, in place of the example course's words.
    words: Path | None = None

    @property
    def pages(self) -> int:
        return self.courses * self.lessons * len(self.languages)

    def writer(self, lang: str, seed: str) -> Writer:
        """Languages past the first four borrow those four's words in turn."""
        script = list(SCRIPTS)[self.languages.index(lang) % len(SCRIPTS)]
        return Writer(script, self.words, seed)


def code(rng: random.Random) -> str:
    """A Python listing with random names and numbers, so that no cache has seen it."""
    a, b, c = (f"{name}_{rng.randrange(10_000)}" for name in rng.sample(NAMES, 3))
    values = [round(rng.random(), 2) for _ in range(6)]
    return f'''import pandas as pd
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, KFold, train_test_split

{a} = pd.read_csv("{a}.csv")
columns = {json.dumps(rng.sample(NAMES, 7))}
X_train, X_test, y_train, y_test = train_test_split(
    {a}[columns], {a}["target"], test_size={values[0]}, random_state={rng.randrange(99)})

# Try each value on the same folds
{b} = GridSearchCV(Ridge(), {{"alpha": {values}}},
                   cv=KFold(n_splits={rng.randrange(3, 9)}, shuffle=True), scoring="r2")
{b}.fit(X_train, y_train)
for {c} in pd.DataFrame({b}.cv_results_).itertuples():
    print(f"{{{c}.param_alpha:<6}} {{{c}.mean_test_score:.3f}}")
print("best:", {b}.best_params_, round({b}.score(X_test, y_test), 3))
'''


def figure(text: Writer, rng: random.Random) -> str:
    dots = "".join(
        f'<circle cx="{rng.randrange(400)}" cy="{rng.randrange(150)}" r="4"/>' for _ in range(18)
    )
    return (
        f'<figure>\n<svg viewBox="0 0 400 200" role="img"><title>{text.phrase(12)}</title>{dots}'
        f'<text x="10" y="190">{text.phrase(3)}</text></svg>\n'
        f"<figcaption>{text.phrase(8)}</figcaption>\n</figure>"
    )


def _blocks(corpus: Corpus, text: Writer, shared: random.Random, code_seed: str) -> list[str]:
    """`shared` decides what is the same in every language."""
    listings = random.Random(code_seed)
    blocks = [text.paragraph()]
    for section in range(4):
        blocks += [f"## {text.phrase(3)}", text.paragraph()]
        if section == 3:
            blocks.append(figure(text, shared))
        elif corpus.is_varied and section > 0:
            blocks.append(variety.listing(listings))
        else:
            blocks.append(f"```python\n{code(listings)}```")
        if corpus.is_varied:
            blocks.append(variety.linked_paragraph(text, shared, corpus.lessons))
            blocks.append(variety.block(text, shared))
        else:
            blocks.append(text.paragraph())
    blocks.append("\n".join(f"- {text.sentence().strip()}" for _ in range(4)))
    return blocks


def lesson(corpus: Corpus, lang: str, key: str) -> tuple[Fields, str]:
    """A lesson's fields, and its body in Markdown."""
    text = corpus.writer(lang, f"{key}/{lang}")
    shared = random.Random(key)
    code_seed = f"{key}/code/"
    if corpus.distinct_code:
        code_seed += lang
    blocks = _blocks(corpus, text, shared, code_seed)
    if corpus.feature:
        blocks.append(variety.FEATURES[corpus.feature](text, shared))
    total = shared.randrange(5, 500)
    fields = {
        "title": text.phrase(4),
        "summary": text.phrase(20),
        "takeaways": [text.sentence().strip() for _ in range(5)],
        "further": [
            {"title": f"Reference {n}", "url": f"https://example.org/{key}/{n}"} for n in range(3)
        ],
        "quiz": [
            {
                "q": text.sentence().strip(),
                "options": [{"text": text.phrase(8), "why": text.phrase(12)} for _ in range(3)],
                "answer": shared.randrange(3),
            }
            for _ in range(4)
        ],
        "exercise": {
            "kind": "python",
            "title": text.phrase(3),
            "prompt": text.paragraph(),
            "starter": "total = None\n",
            "solution": f"total = sum(range({total}))\n",
            "checks": [{"id": "total", "test": f"total == {sum(range(total))}"}],
            "checkLabels": {"total": text.phrase(5)},
            "hints": [text.sentence().strip() for _ in range(3)],
            "explanation": text.paragraph(),
        },
    }
    return fields, "\n\n".join(blocks) + "\n"


def as_record(fields: Fields, body: str, **identity: str) -> Fields:
    """The same lesson as a JSON record has it: in HTML, and with its table of contents."""
    render = MarkdownIt().render
    inline = MarkdownIt().renderInline
    toc: list[Fields] = []

    def anchor(match: re.Match[str]) -> str:
        name = f"sec-{len(toc) + 1}"
        toc.append({"id": name, "text": match[1], "level": 2})
        return f'<h2 id="{name}">{match[1]}</h2>'

    exercise = fields["exercise"]
    return {
        **identity,
        **fields,
        "kind": "lesson",
        "html": re.sub("<h2>(.*?)</h2>", anchor, render(body)),
        "toc": toc,
        "takeaways": [inline(item) for item in fields["takeaways"]],
        "quiz": [question | {"q": render(question["q"])} for question in fields["quiz"]],
        "exercise": {
            **exercise,
            "prompt": render(exercise["prompt"]),
            "explanation": render(exercise["explanation"]),
            "hints": [inline(hint) for hint in exercise["hints"]],
        },
    }


def dump(data: object) -> str:
    return yaml.dump(
        data, Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=10_000
    )


def write(path: Path, content: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, "utf-8")


def with_front_matter(fields: Fields, body: str) -> str:
    return f"---\n{dump(fields)}---\n\n{body}"


def write_corpus(corpus: Corpus, site: Path) -> None:
    languages = list(corpus.languages)
    settings = {"title": "Catalogue", "baseUrl": "https://example.org/", "languages": languages}
    write(site / "coursegen.yaml", dump(settings))
    for number in range(corpus.courses):
        _write_course(corpus, site / "courses" / f"course-{number:03}")


def _write_course(corpus: Corpus, folder: Path) -> None:
    course = folder.name
    ids = [f"lesson-{number:02}" for number in range(corpus.lessons)]
    titles = {lang: corpus.writer(lang, course + lang).phrase(3) for lang in corpus.languages}
    write(folder / "course.yaml", dump({"title": titles, "sections": [{"lessons": ids}]}))
    for lang in corpus.languages:
        for name in ids:
            fields, body = lesson(corpus, lang, f"{corpus.seed}-{course}-{name}")
            if corpus.format == "md":
                content = with_front_matter(fields, body)
            else:
                record = as_record(fields, body, id=name, courseId=course, lang=lang)
                content = json.dumps(record, ensure_ascii=False)
            write(folder / lang / f"{name}.{corpus.format}", content)
            variety.write_photos(body, folder / "assets")
