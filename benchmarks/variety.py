"""What real lessons have between their paragraphs.

In each function `text` gives one language's words, and `rng` all that translations share.
"""

import re
from pathlib import Path
from random import Random

from PIL import Image

from benchmarks.words import NAMES, Writer

# @a and @b become names, and @n a number.
_LISTINGS = {
    "js": """export async function load_@a(url, limit = @n) {
  const response = await fetch(`${url}?limit=${limit}`);
  if (!response.ok) throw new Error("No @a");
  // Keep the large ones
  const @b = (await response.json()).filter((row) => row.size > @n);
  return @b.map(({ id, size }) => ({ id, size }));
}""",
    "rust": """use std::collections::HashMap;

fn count_@a(words: &[&str]) -> HashMap<String, usize> {
    let mut @b = HashMap::with_capacity(@n);
    for word in words.iter().filter(|word| !word.is_empty()) {
        *@b.entry(word.to_string()).or_insert(0) += 1;
    }
    @b
}""",
    "c": """#include <stdio.h>

int main(void) {
    long @a = 0; /* the total so far */
    for (int @b = 1; @b <= @n; @b++) @a += @b;
    printf("%ld\\n", @a);
    return 0;
}""",
    "sql": """SELECT region, COUNT(*) AS @a
FROM @b JOIN customers USING (customer_id)
WHERE amount > @n AND status <> 'void'
GROUP BY region ORDER BY 2 DESC;""",
    "bash": """mkdir -p "$HOME/@a" && cd "$HOME/@a"
grep -c error @b.log | head -n @n""",
    "json": '{\n  "name": "@a",\n  "size": @n,\n  "tags": ["@b", null, true]\n}',
    "yaml": "@a:\n  retries: @n\n  steps:\n    - run: make @b  # the slow one",
    "html": '<form id="@a">\n  <label>Size <input name="@b" max="@n"></label>\n</form>',
    "text": "@a    @n rows\n@b    done",
}
_FORMULAS = (
    r"\frac{1}{@n}\sum_{i=1}^{n} (y_i - \hat y_i)^2",
    r"\int_0^{@n} e^{-\lambda x}\,dx",
    r"\sqrt{x^2 + @n} \le \alpha",
    r"\begin{pmatrix} @n & b \\ c & d \end{pmatrix} \mathbf{v}",
    r"P(A \mid B) = \frac{@n}{|\Omega|}",
)
_PHOTO_SIZE = (4000, 3000)


def _filled(pattern: str, rng: Random) -> str:
    """With random names and numbers, so that no cache has seen it."""
    first, second = (f"{name}_{rng.randrange(10_000)}" for name in rng.sample(NAMES, 2))
    return pattern.replace("@a", first).replace("@b", second).replace("@n", str(rng.randrange(999)))


def listing(rng: Random) -> str:
    language = rng.choice(list(_LISTINGS))
    return f"```{language}\n{_filled(_LISTINGS[language], rng)}\n```"


def linked_paragraph(text: Writer, rng: Random, lessons: int) -> str:
    """With a link to another of the course's `lessons`, and one to the web."""
    inward = f"[{text.phrase(3)}](lesson-{rng.randrange(lessons):02}.md)"
    outward = f"[{text.phrase(2)}](https://example.org/{rng.randrange(10_000)})"
    return f"{text.sentence()}{inward} *{text.phrase(2)}* {outward} {text.sentence()}".strip()


def block(text: Writer, rng: Random) -> str:
    return rng.choice((_steps, _table, _callout, _callout, _quotation, _formulas))(text, rng)


def _steps(text: Writer, rng: Random) -> str:
    lines = []
    for number in range(1, rng.randrange(4, 7)):
        lines.append(f"{number}. {text.phrase(7)}")
        if rng.random() < 0.3:
            lines.append(f"   - `{rng.choice(NAMES)}` {text.phrase(4)}")
    return "\n".join(lines)


def _table(text: Writer, rng: Random) -> str:
    lines = [f"| {text.phrase(1)} | {text.phrase(2)} | {text.phrase(1)} |", "|---|---|--:|"]
    for name in rng.sample(NAMES, rng.randrange(3, 7)):
        lines.append(f"| `{name}` | {text.phrase(5)} | {rng.random():.2f} |")
    return "\n".join(lines)


def _callout(text: Writer, rng: Random) -> str:
    name = rng.choice(("note", "tip", "warning", "solution"))
    return f":::{name}\n{text.sentence()}{text.sentence().strip()}\n:::"


def _quotation(text: Writer, _rng: Random) -> str:
    return f"> {text.sentence()}{text.sentence().strip()}"


def _formulas(text: Writer, rng: Random) -> str:
    inline, displayed = (_filled(formula, rng) for formula in rng.sample(_FORMULAS, 2))
    return f"{text.phrase(8)} ${inline}$ {text.phrase(8)}\n\n$$\n{displayed}\n$$"


def _many_formulas(text: Writer, rng: Random) -> str:
    return "\n\n".join(_formulas(text, rng) for _ in range(10))


def _diagram(text: Writer, rng: Random) -> str:
    lines = ["flowchart TD", f"  accTitle: {text.phrase(6)}"]
    for node in range(1, 7):
        lines.append(f"  N{rng.randrange(node)} --> N{node}[{text.phrase(2)}]")
    return "\n".join(["```mermaid", *lines, "```"])


def _photo(text: Writer, rng: Random) -> str:
    return f"![{text.phrase(6)}](photo-{rng.randrange(10**9)}.jpg)"


def write_photos(body: str, folder: Path) -> None:
    """Those that `body` names, as large as a phone's. Enlarged noise has a photo's soft detail."""
    for name in re.findall(r"photo-\d+\.jpg", body):
        if (folder / name).exists():
            continue
        folder.mkdir(exist_ok=True)
        noise = Image.frombytes("RGB", (200, 150), Random(name).randbytes(200 * 150 * 3))
        noise.resize(_PHOTO_SIZE, Image.Resampling.BICUBIC).save(folder / name, quality=90)


FEATURES = {"formulas": _many_formulas, "diagrams": _diagram, "photos": _photo}
