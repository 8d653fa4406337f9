"""Random prose, in four scripts."""

import random
import re
from functools import cache
from pathlib import Path

HERE = Path(__file__).parent
SCRIPTS = {"en": r"[a-z]{2,}", "ar": r"[ء-ي]{2,}", "zh": r"[一-鿿]{1,2}", "bg": r"[а-я]{2,}"}
NAMES = """churn orders spend tenure frame scores model search grid pipe folds alpha
depth""".split()  # noqa: SIM905


@cache
def vocabulary(script: str, folder: Path | None) -> list[str]:
    """The words to draw on: a list in `folder`, or else those of the example course."""
    if folder:
        return (folder / f"{script}.txt").read_text("utf-8").split()
    lessons = (HERE.parent / "courses" / "ml-crash-course" / script).glob("*.md")
    return sorted(
        {word for path in lessons for word in re.findall(SCRIPTS[script], path.read_text("utf-8"))}
    )


class Writer:
    """Random text in one of `SCRIPTS`."""

    def __init__(self, script: str, word_lists: Path | None, seed: str) -> None:
        self.rng = random.Random(seed)
        self.words = vocabulary(script, word_lists)
        self.gap = " "
        self.stop = ". "
        if script == "zh":
            self.gap = ""
            self.stop = "。"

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
