"""What makes a site its own on every page: its logo, icon, previews and header links."""

from msgspec import Struct

from coursegen.model.compiled import Asset, Text


class HeaderLink(Struct, frozen=True):
    """`url` is from the site's root, unless it is external."""

    title: Text
    url: str
    is_external: bool


class Identity(Struct, frozen=True):
    """All of it is optional."""

    logo: Asset | None = None
    icons: dict[str, Asset] = {}  # by size, as a web app's manifest spells it
    previews: dict[str, Asset] = {}  # by course; "" is the whole site's
    links: dict[str, list[HeaderLink]] = {}  # by language

    @property
    def assets(self) -> list[Asset]:
        """Every file that it needs."""
        logos = [self.logo] if self.logo else []
        return [*logos, *self.icons.values(), *self.previews.values()]
