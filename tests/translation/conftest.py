import json
from typing import NamedTuple

import pytest
from babel.messages.pofile import read_po, write_po

from coursegen.cli import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


class Translator:
    """Runs `coursegen i18n` in a site's folder, and edits PO files as a PO editor would."""

    def __init__(self, site, capsys):
        self.site, self._capsys = site, capsys

    def run(self, *arguments):
        self._capsys.readouterr()
        return Outcome(main(["i18n", *map(str, arguments)]), *self._capsys.readouterr())

    def succeed(self, *arguments):
        outcome = self.run(*arguments)
        assert (outcome.status, outcome.err) == (0, "")
        return outcome.out

    def states(self):
        """By `lang/lesson`: the state, or for an outdated lesson what changed."""
        return {
            f"{row['lang']}/{row['lesson']}": [
                (item["part"], item["change"]) for item in row["changes"]
            ]
            or row["state"]
            for row in json.loads(self.succeed("status", "--format", "json"))
        }

    def export(self, lang, name="work.po"):
        self.succeed("export", "--lang", lang, "-o", name, "--force")
        return {
            message.id: (message.string, message.fuzzy)
            for message in self.catalogue(name)
            if message.id
        }

    def catalogue(self, name="work.po"):
        with open(name, "rb") as file:
            return read_po(file)

    def fill(self, translate, name="work.po"):
        """`translate` is a map or a function, from a message to its translation or None."""
        catalogue = self.catalogue(name)
        for message in catalogue:
            text = message.id and (
                translate(message) if callable(translate) else translate.get(message.id)
            )
            if text:
                message.string = text
                message.flags.discard("fuzzy")
        with open(name, "wb") as file:
            write_po(file, catalogue)

    def read(self, path):
        return (self.site.root / "courses/c" / path).read_text("utf-8")

    def edit(self, path, old, new):
        text = self.read(path)
        assert old in text
        self.site.write(f"courses/c/{path}", text.replace(old, new))


@pytest.fixture
def i18n(site, capsys, monkeypatch):
    monkeypatch.chdir(site.root)
    return Translator(site, capsys)


TEA = """---
title: Tea
takeaways: [Warm the pot.]
quiz:
  - q: Which leaf?
    options: [Green, Black]
    answer: 1
exercise: {kind: fill, prompt: Finish it., language: python, template: "x = {{0}}", blanks: [{answers: ["1"]}]}
---
Tea is a drink.

## Water

Boil fresh water
in a kettle.

Let it cool a little.

```python
# heat it
boil(100)
```

## Leaves

Use `one` spoon, as [the guide](https://example.org/guide) says.
"""
CHAI = """---
# checked against the printed edition
title: Чай
takeaways: [Затоплете чайника.]
quiz:
  - q: Кой лист?
    options: [Зелен, Черен]
exercise: {prompt: Довършете.}
---
Чаят е напитка.

## Вода

Кипнете прясна вода.

Оставете я да изстине.

```python
# загрейте
boil(100)
```

## Листа

Сложете `one` лъжица, както пише в [упътването](https://example.org/guide).
"""


@pytest.fixture
def tea(i18n):
    """A lesson in English with an accepted Bulgarian translation."""
    i18n.site.write("courses/c/en/tea.md", TEA)
    i18n.site.write("courses/c/bg/tea.md", CHAI)
    i18n.succeed("accept")
    return i18n
