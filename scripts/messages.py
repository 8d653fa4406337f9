"""Extracts the interface strings into `messages.pot`, and gives each catalogue the same ones."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.frontend import parse_mapping_cfg
from babel.messages.pofile import read_po, write_po

REPOSITORY = Path(__file__).resolve().parent.parent
LOCALES = REPOSITORY / "themes" / "default" / "locales"
TEMPLATE_HEADER = r"""# The interface strings of coursegen. Written by `make messages`.
msgid ""
msgstr ""
"Project-Id-Version: coursegen\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=UTF-8\n"
"Content-Transfer-Encoding: 8bit\n"
"""


def extract(folder: str = "") -> Catalog:
    """The messages of the sources, or of those in one folder of the repository."""
    with Path(__file__).with_name("babel.cfg").open(encoding="utf-8") as file:
        methods, options = parse_mapping_cfg(file)  # type: ignore[no-untyped-call]
    template = Catalog()
    found = extract_from_dir(REPOSITORY, methods, options, directory_filter=_holds_sources)
    for path, _, message, _, _ in found:
        if path.startswith(folder):
            template.add(message)
    return template


def _holds_sources(folder: str) -> bool:
    return Path(folder).relative_to(REPOSITORY).parts[0] in ("coursegen", "themes")


def po_text(header: str, catalogue: Catalog) -> str:
    """A catalogue's file. Babel's own header holds dates, so the caller gives one.

    Locations and wrapping would only slow each build.
    """
    body = io.BytesIO()
    write_po(
        body,
        catalogue,
        width=0,
        no_location=True,
        omit_header=True,
        sort_output=True,
        ignore_obsolete=True,
    )
    return f"{header.rstrip()}\n\n{body.getvalue().decode()}".rstrip() + "\n"


def main() -> None:
    template = extract()
    (LOCALES / "messages.pot").write_text(po_text(TEMPLATE_HEADER, template), "utf-8")
    for path in sorted(set(LOCALES.glob("*.po")) - {LOCALES / "en.po"}):
        text = path.read_text("utf-8")
        catalogue = read_po(io.StringIO(text), abort_invalid=True)
        catalogue.update(template, no_fuzzy_matching=True)
        header = text.partition("\n\n")[0]
        path.write_text(po_text(header, catalogue), "utf-8")
        missing = sum(not (message.string and all(message.string)) for message in catalogue)
        if missing:
            print(f"{path.name}: {missing} to translate")


if __name__ == "__main__":
    main()
