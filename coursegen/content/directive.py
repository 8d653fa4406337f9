"""Gathers the directives that a site has: the built-in ones, and its own components."""

from functools import lru_cache

from coursegen.content.directives import callout, exercise, listing
from coursegen.content.directives.site_component import SiteComponent
from coursegen.content.registry import discover
from coursegen.markup.directives import ContainerDirective, Directives, FenceDirective


@lru_cache(maxsize=4)
def directives_of(components: tuple[str, ...], *, places_exercises: bool = False) -> Directives:
    """A site's component takes the place of a built-in directive of the same name."""
    found = discover("coursegen.content.directives", "DIRECTIVE").values()
    built_in = [each for each in found if isinstance(each, ContainerDirective)]
    fences = [each for each in found if isinstance(each, FenceDirective)]
    containers = {name: directive for directive in built_in for name in directive.names}
    if places_exercises:
        containers[exercise.DIRECTIVE.name] = exercise.DIRECTIVE
    return Directives(
        containers=containers | dict.fromkeys(components, SiteComponent()),
        fences={language: directive for directive in fences for language in directive.languages},
        built_in=built_in,
        for_other_names=callout.DIRECTIVE,
        for_other_languages=listing.DIRECTIVE,
    )
