"""A course with one exercise of each kind, and a way to work it in a browser as a learner would."""

from harness import NODE_MODULES
from playwright.sync_api import expect

PATIENCE = 120_000  # Pyodide starts in seconds, and takes ten times as long on a busy machine
SCORES = "name,team,score\nada,red,3\nbo,red,4\ncy,blue,10\n"


def exercise(kind, checks=None, **fields):
    if checks:
        fields["checks"] = [{"id": name, "test": test} for name, test in checks.items()]
        fields["checkLabels"] = {name: f"Label of {name}" for name in checks}
    return {"kind": kind, "prompt": "Do it."} | fields


PYTHON_CHECKS = {
    "value": "total == 17",
    "typed": "assert isinstance(total, int), 'Use a whole number'",
}
PYTHON = exercise(
    "python",
    PYTHON_CHECKS,
    starter="total = 0.0\n",
    solution="import csv\ntotal = sum(int(row['score']) for row in csv.DictReader(open('scores.csv')))\nprint(total)\n",
    files=["scores.csv"],
    hints=["First hint.", "Second hint."],
    explanation="Because it adds up.",
)
NUMPY = exercise(
    "python",
    {"mean": "import numpy\nnumpy.isclose(mean, 2)"},
    starter="mean = 0",
    solution="import numpy as np\nmean = np.arange(5).mean()\nprint(np.__version__)",
)
SQL = exercise(
    "sql",
    starter="SELECT team, score FROM scores;",
    solution="SELECT team, AVG(score) FROM scores GROUP BY team ORDER BY 2 DESC;",
    files=["scores.csv"],
    orderMatters=True,
)
JS = exercise(
    "web",
    {
        "doubles": "return double(4) === 8",
        "logs": "return logs.includes('ready') && !errors.length",
    },
    mode="js",
    starter={"js": "const double = (n) => n;"},
    solution={"js": "const double = (n) => n * 2;\nconsole.log('ready');"},
)
DOM = exercise(
    "web",
    {
        "click": "await click('button'); return text('p') === 'clicked' && style('p', 'color') === 'rgb(255, 0, 0)'",
        "keys": "await input('input', 'hi'); await press('input', 'Enter'); "
        "await tick(); return text($$('p')[0]) == 'hi'",
        "exists": "return exists('form') && !exists('table')",
    },
    mode="dom",
    starter={
        "html": '<p>new</p><button onclick="mark()">Go</button><form><input aria-label="Word"></form>',
        "css": "p { color: red }",
        "js": "",
    },
    solution={
        "js": "const p = document.querySelector('p');\nfunction mark() { p.textContent = 'clicked' }\n"
        "document.forms[0].onsubmit = () => { p.textContent = document.querySelector('input').value };"
    },
)
PUZZLES = {
    "order": exercise("order", items=["one", "two", "three"]),
    "spot-bug": exercise(
        "spot-bug", language="python", code="a = 1\nb = a / 0\nprint(b)\n", bugLines=[2]
    ),
    "fill": exercise(
        "fill",
        language="sql",
        template="{{0}} a LIMIT {{1}}",
        blanks=[{"answers": ["SELECT"]}, {"answers": ["15"]}],
    ),
    "choice": exercise(
        "choice",
        options=["a", "b", "c"],
        correct=["a", "c"],
        optionText={name: {"text": f"Option {name}", "why": f"Why {name}"} for name in "abc"},
    ),
}
BLOCKS = """
```python run files=scores.csv
rows = open("scores.csv").read().split()
print("first")
```

```python run fails
1 / 0
```

```python run continue
print(len(rows))
```

```sql run files=scores.csv
SELECT name, NULL AS nothing_here FROM scores WHERE score > 3
```

```js run
const words = ["a", "b"]; console.log("first");
```

```js run continue
setTimeout(() => console.log(words, { n: 1 }), 20);
```
"""

# Programs for the Python exercise: the checks that pass, and a part of the error that stops it.
AWKWARD = {
    "syntax-error": ("total = 17\nif total\n", set(), "SyntaxError"),
    "exit": ("import sys\ntotal = 17\nsys.exit()\ntotal = 0", {"value", "typed"}, ""),
    "exit-with-status": ("total = 17\nexit(3)", {"value", "typed"}, "SystemExit: 3"),
    "exception-halfway": ("total = 1\nint('x')\ntotal = 17", {"typed"}, "ValueError"),
    "replaced-print": (
        "import builtins, sys\nprint = builtins.print = sys.stdout = None\ntotal = 17",
        {"value", "typed"},
        "",
    ),
    "closed-output": ("import sys\nsys.stdout.close()\ntotal = 17", {"value", "typed"}, ""),
    "numpy-booleans": ("import numpy\ntotal = numpy.int64(17)", {"value"}, ""),
    "numpy-array": ("import numpy\ntotal = numpy.array([17, 17])", set(), ""),
    "non-ascii-names": (
        "مجموع = 10\n总数 = 7\ntotal = مجموع + 总数\nprint('дърво \\ud800')",
        {"value", "typed"},
        "",
    ),
    "asyncio": (
        "import asyncio\ntotal = asyncio.run(asyncio.sleep(0.01, 17))",
        {"value", "typed"},
        "",
    ),
    "recursion": ("def f(): f()\nf()", set(), "RecursionError"),
    "interrupt": ("total = 17.0\nraise KeyboardInterrupt", {"value"}, "KeyboardInterrupt"),
    "dataclass": (
        "import dataclasses, pickle\n@dataclasses.dataclass\nclass A:\n    n: int\n"
        "if __name__ == '__main__':\n    total = pickle.loads(pickle.dumps(A(17))).n",
        {"value", "typed"},
        "",
    ),
}


def write_lab(site):
    site.write("courses/c/assets/scores.csv", SCORES)
    site.lesson("en/python.md", BLOCKS, exercise=PYTHON)
    site.lesson(
        "ar/python.md",
        "نص",
        exercise={"checkLabels": {"value": "المجموع صحيح", "typed": "عدد صحيح"}},
    )
    for name, record in ({"numpy": NUMPY, "sql": SQL, "js": JS, "dom": DOM} | PUZZLES).items():
        site.lesson(f"en/{name}.md", exercise=record)
    return site


def vendor(site, *folders):
    return site.run(
        "vendor", "--offline", *(f"--from={folder}" for folder in (NODE_MODULES, *folders))
    )


class Learner:
    """Works an exercise, or a run block."""

    def __init__(self, page, box=None):
        self.page, self.box = page, box or page.locator("[data-exercise]")
        self.status, self.output = (
            self.box.locator("[data-status]"),
            self.box.locator("[data-output]"),
        )

    def area(self, language=None):
        return self.box.locator(
            f"textarea[data-code={language}]" if language else "textarea[data-code]"
        ).last

    def type(self, code, language=None):
        self.area(language).focus()
        expect(self.area(language)).to_have_class("pce-textarea", timeout=PATIENCE)
        self.area(language).fill(code)

    def press(self, action):
        self.box.locator(f"button[data-action={action}]").click()

    def start(self, code=None, action="run"):
        if code is not None:
            self.type(code)
        self.status.evaluate("status => status.replaceChildren()")
        self.press(action)

    def finish(self):
        done = self.box.locator(":scope:not([data-running]) [data-status]:not(:empty)")
        done.wait_for(timeout=PATIENCE)
        return "".join(self.output.all_inner_texts()).strip()

    def run(self, code=None):
        """Returns the output."""
        self.start(code)
        return self.finish()

    def check(self, code=None):
        """Returns the ids of the checks that pass."""
        self.start(code, "check")
        self.finish()
        assert self.box.locator("[data-check]:not([data-state])").count() == 0, (
            self.status.inner_text()
        )
        return set(
            self.box.locator("[data-check][data-state=pass]").evaluate_all(
                "all => all.map(e => e.dataset.check)"
            )
        )

    @property
    def is_solved(self):
        return self.box.get_attribute("data-state") == "pass"
