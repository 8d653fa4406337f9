"""What a target's outputs plan their jobs from."""

from urllib.parse import quote

from coursegen.model.catalogue import Catalogue, Edition, Versions
from coursegen.model.codes import Code
from coursegen.model.compiled import Link, Summary
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.site import PAGES
from coursegen.render.jobs import Context, LinkedUnit, Made
from coursegen.validate.links import Links


class Planner:
    """`editions` and `languages` are those in the target's scope. `pages` are the site's own.

    `new_blobs` name the compiled units that the last build did not have.
    """

    def __init__(
        self, context: Context, catalogue: Catalogue, links: Links, new_blobs: set[str]
    ) -> None:
        self.context = context
        self.catalogue = catalogue
        self.new_blobs = new_blobs
        self.files: dict[str, Made] = {}  # of the earlier stages
        self.notes: list[Diagnostic] = []
        self._links = links
        self._linked: dict[tuple[str, str, str], LinkedUnit] = {}
        if scope := context.target.scope:
            self.editions = [catalogue.editions[scope.course][scope.lang]]
            self.pages: dict[str, Edition] = {}
            self.languages = [scope.lang]
        else:
            by_course = catalogue.courses.values()
            self.editions = [edition for by_lang in by_course for edition in by_lang.values()]
            self.pages = catalogue.editions.get(PAGES, {})
            self.languages = list(context.languages)
        self.editions_and_pages = [*self.editions, *self.pages.values()]

    def versions(self, edition: Edition, unit: str) -> Versions:
        """Of one of the edition's units."""
        return self.catalogue.versions[edition.id][unit]

    def summary(self, edition: Edition, unit: str) -> Summary:
        """Of the version that the edition shows: its own, or the source as a fallback."""
        summary = self.versions(edition, unit).shown(edition.lang)
        assert summary
        return summary

    def summaries(self, edition: Edition) -> list[Summary]:
        """Of every unit that the edition shows."""
        units = self.catalogue.versions[edition.id].values()
        return [summary for versions in units if (summary := versions.shown(edition.lang))]

    def shown_in(self, edition: Edition, unit: str) -> list[str]:
        """The languages whose readers get a unit, translated or not."""
        versions = self.versions(edition, unit)
        return [lang for lang in edition.languages if versions.shown_language(lang)]

    def linked(self, edition: Edition, unit: str) -> LinkedUnit:
        """What a job needs to show a unit to the edition's readers."""
        key = edition.id, edition.lang, unit
        if key not in self._linked:
            summary = self.summary(edition, unit)
            urls = [self._url(link, edition.lang) for link in summary.links]
            self._linked[key] = LinkedUnit(summary.blob, urls)
        return self._linked[key]

    def _url(self, link: Link, lang: str) -> str | None:
        """From the root. None if the link leads nowhere in the target."""
        destination = self._links.find(link, lang)
        if destination is None:
            return None
        target = self.context.target
        scope = target.scope
        is_outside = scope and (destination.course, destination.lang) != (scope.course, scope.lang)
        if is_outside and not self.context.settings.base_url:
            self._note_left_out(link)
            return None
        url = target.links.page_url(destination.path)
        if destination.anchor:
            url += f"#{quote(destination.anchor)}"
        return url

    def _note_left_out(self, link: Link) -> None:
        message = f"The link to '{link.typed}' leads out of the package, so it is left as text."
        hint = "Link to the page's full https address to keep it."
        self.notes.append(link.diagnostic("note", Code.OUTSIDE_PACKAGE, message, hint))
