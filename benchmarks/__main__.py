"""Measures coursegen, and prints Markdown tables. docs/performance.md has the method."""

import argparse
import tempfile
from pathlib import Path

from benchmarks import commands, comparison, phone, practice, search
from benchmarks.sites import GENERATED, Bench
from coursegen.cli.arguments import positive

# These share one table, and are the default when a site is named.
_COMPARISONS = ("cold", "stages", "caches", "rebuild", "serve")
_OTHERS = {
    "huge": comparison.huge,
    "shapes": commands.shapes,
    "features": commands.features,
    "commands": commands.commands,
    "import": commands.imports,
    "phone": phone.phone,
    "search": search.search,
    "practice": practice.practice,
}
_PARTS = (*_COMPARISONS, *_OTHERS)
_ONLY_BY_NAME = ("caches", "huge")  # they would add minutes


def _part(name: str) -> str:
    if name not in _PARTS:
        raise argparse.ArgumentTypeError(f"'{name}' is none of {', '.join(_PARTS)}")
    return name


def _site(name: str) -> str:
    if name not in GENERATED and not Path(name, "courses").is_dir():
        raise argparse.ArgumentTypeError(f"'{name}' is no site's folder, and no generated site")
    return name


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "parts", nargs="*", type=_part, metavar="PART", help=f"any of: {', '.join(_PARTS)}"
    )
    parser.add_argument(
        "--site",
        action="append",
        default=[],
        type=_site,
        help=f"a site's folder, or one of: {', '.join(GENERATED)}; may be repeated",
    )
    parser.add_argument(
        "--source",
        action="append",
        default=[],
        type=Path,
        help="for 'import', a course in another tool's format; may be repeated",
    )
    parser.add_argument("--runs", type=positive, default=5, help="to take the median of")
    parser.add_argument("--saves", type=positive, default=40, help="to take the mean of")
    parser.add_argument("--seed", default="1", help="of the generated sites' text")
    parser.add_argument(
        "--words", type=Path, help="a folder of word lists: en.txt, ar.txt, zh.txt, bg.txt"
    )
    return parser


def _default_parts(given: argparse.Namespace) -> list[str]:
    parts: list[str] = []
    if given.site:
        parts += _COMPARISONS
    if given.source:
        parts.append("import")
    return parts or [part for part in _PARTS if part not in _ONLY_BY_NAME]


def main(arguments: list[str] | None = None) -> None:
    given = _parser().parse_args(arguments)
    parts = given.parts or _default_parts(given)
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(
            scratch=Path(scratch),
            runs=given.runs,
            saves=given.saves,
            sites=given.site,
            sources=given.source,
            seed=given.seed,
            words=given.words,
        )
        bench.warm_up()
        if compared := [part for part in _COMPARISONS if part in parts]:
            comparison.compare(bench, compared)
        for part, measure in _OTHERS.items():
            if part in parts:
                measure(bench)


if __name__ == "__main__":
    main()
