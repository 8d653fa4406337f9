"""A course whose questions hold whatever means something else to Moodle."""

from harness import png

LONG = "very " * 60
DRAWING = """Which box?

<svg viewBox="0 0 200 60" width="200" aria-label="A box"><rect class="d-box-primary" x="5" y="5" width="190" height="50"/><text x="20" y="35" fill="var(--color-danger)">a &amp; b&nbsp;c</text></svg>
"""
LISTING = """With $x^2$, what does line 2 give?

```js numbers highlight=2
function f(n) { return n; }
f(8-1); // $$ {1:SA:=x} {#1} _______ @@PLUGINFILE@@/x
```
"""


def ticks(name, right, count):
    options = [f"Option {index}" for index in range(count)]
    return {"id": name, "q": "Tick.", "options": options, "answer": list(range(right))}


CHOICES = [
    {
        "id": "one",
        "q": "Which is `Vec<T>`?",
        "options": ["`<a> <b>`", {"text": "`]]>`", "why": "It *is*.", "correct": True}, "0"],
        "why": "See [the next lesson](typed.md) and [this](https://example.com/a_(b)).",
        "hint": "Look.",
        "points": 4,
        "shuffle": True,
    },
    *(ticks(f"ticks-{right}", right, right + 2) for right in (1, 3, 7, 11, 19, 20, 21)),
]
TYPED = [
    {"id": "star", "q": "Fill _______ in.", "accept": ["a*b", r"\*"], "exact": True},
    {"id": "words", "q": "Say it.", "accept": ["don't", "H₂O", "two\nlines"]},
    {"id": "signs", "cloze": r"A {{a~b|#1|x}y|&amp;|*|c\}d|e\\#}} {1:SA:=no}", "exact": True},
    {"id": "weights", "cloze": "{{100}} and {{steam|vapour}}", "points": 5},
    {"id": "percent", "q": "How heavy?", "number": -200, "tolerance": "2%", "unit": "g"},
    {"id": "third", "q": "A third?", "number": "1/3"},
    {"id": "half", "q": "A half?", "number": "2/4"},
    {"id": "long", "q": "Digits?", "number": "12345678901234567890"},
    {"id": "planck", "q": "Planck?", "number": "6.626e-34", "tolerance": "1%", "unit": "J·s"},
]
PAIRS = [
    {
        "id": "shared",
        "q": "Sort.",
        "pairs": [
            {"left": "Vinegar", "right": "Acid"},
            {"left": "![A dot](dot.png)", "right": "`Vec<T> &amp;`"},
            {"left": "Lemon", "right": "Acid"},
        ],
    },
    {
        "id": "long",
        "q": "Pair.",
        "pairs": [{"left": "a", "right": LONG}, {"left": "b", "right": "c"}],
    },
    {"id": "order", "q": "In order.", "steps": ["First", "![A dot](dot.png)", "0"], "points": 2},
    {"id": "twins", "q": "In order.", "steps": ["Rinse", "Fill $x$", "Rinse", "Dry"]},
]
SHOWN = [
    {"id": name, "q": text, "options": ["![A dot](dot.png)", "f(n) :-) 8-o"], "answer": 0}
    for name, text in {
        "drawing": DRAWING,
        "file": "![A line](line.svg) and [data](data.csv)",
        "listing": LISTING,
        "macros": r"Is $\half < \ce{H2O}$ or $\cancel{x}$? It costs \$\$5 or \$\$6.",
        "block": "Solve:\n\n$$\\begin{aligned} a &= 1 \\\\[2pt] b &= 2 \\end{aligned}$$\n",
        "mathml": r'$\oiint x$ and <math alttext="why"><mi>y</mi></math>',
        "control": "Bell \x07 rings.",
        "x" * 120: LONG,
    }.items()
]
EXERCISES = """\
title: Practice
exercise:
  - {id: pick, kind: choice, prompt: Pick., options: [a, b], correct: [b], hints: [One, Two]}
  - {id: sort, kind: order, title: Sorting, items: [a, b, c], explanation: By name.}
  - id: bug
    kind: spot-bug
    language: python
    code: "def f(n):\\n\\n    return m"
    bugLines: [3]
  - id: blank
    kind: fill
    language: python
    template: "if a < b: x = {'k': {{0}}}"
    blanks: [{answers: ["a * b"]}]
  - id: program
    kind: python
    prompt: Write it.
    starter: "x = 0"
    solution: "x = 1"
    checks: [{id: one, test: "assert x == 1"}]
    checkLabels: {one: It is one}
"""
COURSE = {
    "title": "Signs & <tags>",
    "macros": {"half": r"\frac{1}{2}"},
    "sections": [
        {
            "id": "io",
            "title": "Input/output",
            "lessons": ["choices"],
            "sections": [{"id": "etc", "title": "/etc/", "lessons": ["typed"]}],
        },
        {"id": "again", "title": "Input/output", "lessons": ["pairs"]},
        {"id": "peak", "title": "top", "lessons": ["shown", "practice"]},
    ],
}


def write(site):
    site.write("courses/c/course.yaml", COURSE)
    for name, quiz in {"choices": CHOICES, "typed": TYPED, "pairs": PAIRS, "shown": SHOWN}.items():
        site.write(f"courses/c/en/{name}.json", {"title": name.title(), "quiz": quiz})
    site.write("courses/c/en/practice.yaml", EXERCISES)
    assessments = {"checkpoints": {"io": [ticks("a", 1, 2)]}, "final": [ticks("a", 2, 3)]}
    site.write("courses/c/en/_assessments.json", assessments)
    site.write("courses/c/assets/dot.png", png())
    site.write("courses/c/assets/data.csv", "a,b\n")
    line = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="9"><path d="M0 4h90" stroke="red"/></svg>'
    site.write("courses/c/assets/line.svg", line)
