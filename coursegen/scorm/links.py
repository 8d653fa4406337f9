"""Keeps lessons' links inside a package."""

from coursegen.model.catalogue import Catalogue, Edition
from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.lesson import Link
from coursegen.model.paths import course_path, to_url
from coursegen.validate.links import Links


class PackageLinks(Links):
    """A link to another course or language stays as text, with a note for the author."""

    def __init__(self, catalogue: Catalogue, edition: Edition) -> None:
        super().__init__(catalogue)
        self._edition, self._inside = edition, to_url(course_path(edition.lang, edition.id))
        self._files = {
            summary.path
            for versions in catalogue.versions[edition.id].values()
            for summary in versions.values()
        }
        self.notes: list[Diagnostic] = []

    def url(self, link: Link, lang: str) -> str | None:
        url = super().url(link, lang)
        if url is None or url.startswith(self._inside):
            return url
        if lang == self._edition.lang and link.path in self._files:
            message = f"The link to '{link.typed}' leads out of the package, so it is left as text."
            hint = "Link to the page's full https address to keep it."
            self.notes.append(
                Diagnostic(
                    link.path, link.line, "note", Code.OUTSIDE_PACKAGE, message, link.field, hint
                )
            )
        return None
