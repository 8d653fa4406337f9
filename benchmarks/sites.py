"""The sites of one run: each is generated or copied into a scratch folder, and built there."""

import shutil
import tempfile
from dataclasses import dataclass, field, replace
from pathlib import Path

from benchmarks.corpus import Corpus, write_corpus
from benchmarks.tools import Tool, coursegen_tool

EXAMPLE = Path(__file__).resolve().parent.parent
GENERATED = {
    "small": Corpus(courses=1, lessons=3),
    "varied": Corpus(courses=1, lessons=125),
    "long": Corpus(courses=1, lessons=500, languages=("en", "ar")),
    "plain": Corpus(is_varied=False),
    "huge": Corpus(courses=100, is_varied=False),
}


@dataclass
class Bench:
    """What the command line asked for."""

    scratch: Path
    runs: int = 5
    saves: int = 40
    sites: list[str] = field(default_factory=list)  # folders, or names in GENERATED
    sources: list[Path] = field(default_factory=list)  # courses in other tools' formats
    seed: str = "1"
    words: Path | None = None

    def new_folder(self) -> Path:
        """One that does not exist yet."""
        return Path(tempfile.mkdtemp(dir=self.scratch), "site")

    def generate(self, corpus: Corpus) -> Tool:
        site = self.new_folder()
        write_corpus(replace(corpus, seed=self.seed, words=self.words), site)
        return coursegen_tool(site)

    def warm_up(self) -> None:
        """Leaves Python's bytecode and the compiled templates, as any use does."""
        self.generate(Corpus(courses=1, lessons=1, languages=("en",))).build()

    def copy_of(self, name: str) -> Tool:
        """coursegen on a new copy of a site, so that a user's folder never changes."""
        if name in GENERATED:
            return self.generate(GENERATED[name])
        site = self.new_folder()

        def left_out(folder: str, names: list[str]) -> list[str]:
            # Away from the checkout, the built-in theme would count as the site's own.
            if Path(folder).resolve() == EXAMPLE:
                return [each for each in names if each not in ("courses", "coursegen.yaml")]
            if Path(folder) == Path(name):
                return ["output", ".coursegen", ".git", ".venv", "node_modules"]
            return []

        shutil.copytree(name, site, ignore=left_out, copy_function=shutil.copyfile)
        return coursegen_tool(site)


def label(name: str) -> str:
    """A site's name in a table."""
    if name in GENERATED:
        return f"{name} (generated)"
    return Path(name).resolve().name
