"""Takes written HTML through the sanitiser, with its references and trusted parts intact."""

import os

from coursegen.markup.allowlist import sanitise
from coursegen.model import references
from coursegen.model.compiled import Fragment

# References cross the sanitiser between two copies of this, which content cannot guess.
_SEAL = "x" + os.urandom(8).hex()
_TRUSTED = "t"


def sealed(kind: str, value: str | int = "") -> str:
    """What stands for a reference until its HTML is finished."""
    return f"{_SEAL}{kind}{value}{_SEAL}"


class Sealer:
    """Holds the trusted parts of some HTML while the rest is sanitised."""

    def __init__(self) -> None:
        self._trusted: list[str] = []

    def trusted(self, html: str) -> str:
        """A stand-in for HTML that was escaped or checked as it was made."""
        self._trusted.append(html)
        return sealed(_TRUSTED, len(self._trusted) - 1)

    def finish(self, html: str) -> Fragment:
        """Sanitises whole elements, and puts back what their seals stand for."""
        pieces = sanitise(html).split(_SEAL)
        for index in range(1, len(pieces) - 1, 2):
            kind = pieces[index][0]
            value = pieces[index][1:]
            if kind == _TRUSTED:
                pieces[index] = self._trusted[int(value)]
                continue
            pieces[index] = references.reference(kind, value)
            if name := references.WHOLE_ATTRIBUTES.get(kind):
                pieces[index - 1] = pieces[index - 1].removesuffix(f' {name}="')
                pieces[index + 1] = pieces[index + 1].removeprefix('"')
        return "".join(pieces)
