"""Writes another tool's course, and imports it."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout

import yaml
from harness import SiteFolder

from coursegen.cli import main


class Move:
    """`files` are in the folder `old`, and become the course `c` of the site beside it."""

    def __init__(self, folder, files):
        self.old = SiteFolder(folder / "old")
        self.site = SiteFolder(folder / "site")
        for path, content in files.items():
            self.old.write(path, content)

    def run(self, *options, status=0):
        printed = io.StringIO()
        with redirect_stdout(printed), redirect_stderr(printed):
            arguments = ["import", str(self.old.root), str(self.site.root), "--course", "c"]
            assert main([*arguments, *options]) == status, printed.getvalue()
        self.printed = printed.getvalue()
        return self

    def text(self, path):
        return (self.site.root / "courses/c" / path).read_text("utf-8")

    @property
    def settings(self):
        return yaml.safe_load(self.text("course.yaml"))

    def front(self, path):
        return yaml.safe_load(self.text(path).split("---\n")[1])

    def listed(self, kind):
        """The report's entries under the heading that starts with `kind`."""
        groups = [group for group in self.printed.split("\n\n") if group.startswith(kind)]
        return [line.strip() for group in groups for line in group.split("\n")[1:]]

    def states(self, lang):
        """Of each lesson's translation, as `i18n status` has them."""
        printed = io.StringIO()
        with redirect_stdout(printed):
            main(["i18n", "status", "--lang", lang, "--format", "json", str(self.site.root)])
        rows = json.loads(printed.getvalue())
        return {row["lesson"]: row["state"] for row in rows if row["lang"] == lang}
