"""Writes one synthetic catalogue twice: as a coursegen site and as a Hugo site.

A lesson has about 650 words, 4 headings, 3 Python blocks, an inline SVG figure, 4 quiz questions and an
exercise. Prose differs on every page. Code differs between lessons, and is the same in a lesson's translations
unless `distinct_code` is set.
"""

import json
import random
import re
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from markdown_it import MarkdownIt

HERE = Path(__file__).parent
SCRIPTS = {"en": r"[a-z]{2,}", "ar": r"[ء-ي]{2,}", "zh": r"[一-鿿]{1,2}", "bg": r"[а-я]{2,}"}
NAMES = "churn orders spend tenure frame scores model search grid pipe folds alpha depth".split()  # noqa: SIM905
Fields = dict[str, Any]


@dataclass(frozen=True)
class Corpus:
    courses: int = 10
    lessons: int = 25
    languages: tuple[str, ...] = tuple(SCRIPTS)
    format: str = "md"
    distinct_code: bool = False
    seed: str = "1"
    words: Path | None = (
        None  # a folder of en.txt, ar.txt, zh.txt and bg.txt, in place of the example course's words
    )

    @property
    def pages(self) -> int:
        return self.courses * self.lessons * len(self.languages)


@cache
def vocabulary(script: str, folder: Path | None) -> list[str]:
    if folder:
        return (folder / f"{script}.txt").read_text("utf-8").split()
    lessons = (HERE.parent / "courses" / "ml-crash-course" / script).glob("*.md")
    return sorted(
        {word for path in lessons for word in re.findall(SCRIPTS[script], path.read_text("utf-8"))}
    )


class Writer:
    """Random text. Languages past the first four borrow those four's words in turn."""

    def __init__(self, corpus: Corpus, lang: str, seed: str) -> None:
        script = list(SCRIPTS)[corpus.languages.index(lang) % len(SCRIPTS)]
        self.rng, self.words = random.Random(seed), vocabulary(script, corpus.words)
        self.gap, self.stop = ("", "。") if script == "zh" else (" ", ". ")

    def phrase(self, length: int) -> str:
        return self.gap.join(self.rng.choices(self.words, k=length))

    def sentence(self) -> str:
        name = self.rng.choice(NAMES)
        extra = self.rng.choice(
            [
                f" `{name}_` ",
                f" `{name}[-1]` ",
                f" **{self.phrase(2)}** ",
                " GridSearchCV ",
                " 0.42 ",
                self.gap,
            ]
        )
        return self.phrase(7) + extra + self.phrase(8) + self.stop

    def paragraph(self) -> str:
        return "".join(self.sentence() for _ in range(4)).strip()


def code(rng: random.Random) -> str:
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


def lesson(corpus: Corpus, lang: str, key: str) -> tuple[Fields, str]:
    text, shared = Writer(corpus, lang, f"{key}/{lang}"), random.Random(key)
    listings = random.Random(f"{key}/code/{lang if corpus.distinct_code else ''}")
    blocks = [text.paragraph()]
    for section in range(4):
        blocks += [f"## {text.phrase(3)}", text.paragraph()]
        blocks += [
            figure(text, shared) if section == 3 else f"```python\n{code(listings)}```",
            text.paragraph(),
        ]
    blocks.append("\n".join(f"- {text.sentence().strip()}" for _ in range(4)))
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
    render = MarkdownIt().render
    inline = MarkdownIt().renderInline
    exercise, toc = fields["exercise"], list[Fields]()

    def anchor(match: re.Match[str]) -> str:
        toc.append({"id": f"sec-{len(toc) + 1}", "text": match[1], "level": 2})
        return f'<h2 id="{toc[-1]["id"]}">{match[1]}</h2>'

    return (
        identity
        | fields
        | {
            "kind": "lesson",
            "html": re.sub("<h2>(.*?)</h2>", anchor, render(body)),
            "toc": toc,
            "takeaways": [inline(item) for item in fields["takeaways"]],
            "quiz": [question | {"q": render(question["q"])} for question in fields["quiz"]],
            "exercise": exercise
            | {
                "prompt": render(exercise["prompt"]),
                "explanation": render(exercise["explanation"]),
                "hints": [inline(hint) for hint in exercise["hints"]],
            },
        }
    )


def dump(data: Fields) -> str:
    return yaml.dump(
        data, Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=10_000
    )


def write(path: Path, content: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, "utf-8")


def write_corpus(corpus: Corpus, destination: Path) -> tuple[Path, Path]:
    """Returns the coursegen site and the Hugo site."""
    ours, hugo, languages = destination / "coursegen", destination / "hugo", list(corpus.languages)
    shutil.copytree(HERE / "hugo", hugo)
    write(
        ours / "coursegen.yaml",
        dump({"title": "Catalogue", "baseUrl": "https://example.org/", "languages": languages}),
    )
    for course in (f"course-{n:03}" for n in range(corpus.courses)):
        ids = [f"lesson-{n:02}" for n in range(corpus.lessons)]
        titles = {lang: Writer(corpus, lang, course + lang).phrase(3) for lang in languages}
        write(
            ours / "courses" / course / "course.yaml",
            dump({"title": titles, "sections": [{"lessons": ids}]}),
        )
        for lang in languages:
            write(
                hugo / "content" / lang / course / "_index.md",
                f"---\n{dump({'title': titles[lang]})}---\n",
            )
            for weight, name in enumerate(ids, 1):
                fields, body = lesson(corpus, lang, f"{corpus.seed}-{course}-{name}")
                target = ours / "courses" / course / lang / f"{name}.{corpus.format}"
                if corpus.format == "md":
                    write(target, f"---\n{dump(fields)}---\n\n{body}")
                else:
                    record = as_record(fields, body, id=name, courseId=course, lang=lang)
                    write(target, json.dumps(record, ensure_ascii=False))
                page = f"---\n{dump(fields | {'weight': weight})}---\n\n{body}"
                write(hugo / "content" / lang / course / f"{name}.md", page)
    return ours, hugo
