"""What a run has to say about a site."""

from collections.abc import Iterable

from msgspec import Struct

from coursegen.model.codes import Code, Severity


class Diagnostic(Struct, frozen=True, order=True, gc=False):
    """One problem. `path` is from the site's folder, and `field` reads like `quiz[0].answer`."""

    path: str
    line: int
    severity: Severity
    code: Code
    message: str
    field: str = ""
    hint: str = ""
    subject: str = ""  # what it is about, as the author typed it, such as a link's address


class UsageError(Exception):
    """The command or its environment is wrong, rather than the content. The exit status is 2."""


def has_errors(diagnostics: Iterable[Diagnostic], *, strict: bool = False) -> bool:
    fatal = ("error", "warning") if strict else ("error",)
    return any(diagnostic.severity in fatal for diagnostic in diagnostics)


def nearest(word: str, known: Iterable[str], cutoff: float = 0.75) -> str | None:
    """The known word that `word` is most likely a misspelling of."""
    from difflib import get_close_matches

    by_folded = {name.casefold(): name for name in sorted(known)}
    matches = get_close_matches(word[:200].casefold(), by_folded, 1, cutoff)
    return by_folded[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], otherwise: str) -> str:
    match = nearest(word, known)
    return f"Did you mean '{match}'?" if match else otherwise


def one_slip_from(word: str, known: Iterable[str]) -> str | None:
    """The known word that differs only in case, or by one letter added, lost, changed or swapped.

    This is stricter than `nearest`, for places where any other word is welcome too.
    """
    word = word.casefold()
    for name in sorted(known):
        if _is_one_slip(word, name.casefold()):
            return name
    return None


def _is_one_slip(first: str, second: str) -> bool:
    while first and first[0] == second[:1]:
        first = first[1:]
        second = second[1:]
    is_swapped = first[:2] == second[:2][::-1] and first[2:] == second[2:]
    return is_swapped or first[1:] in (second, second[1:]) or first == second[1:]
