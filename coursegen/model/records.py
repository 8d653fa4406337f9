"""The settings files, as types. Those of lessons and their parts are in `coursegen.content`."""

from typing import Annotated, Literal

from coursegen.model.fields import NAME, PLAIN_WORDS, SETTING, WORDS, Record

Translatable = str | dict[str, str]
TranslatableList = str | list[Translatable] | dict[str, str | list[str]]
Host = Literal["github", "gitlab", "cloudflare", "netlify", "other"]
Direction = Literal["ltr", "rtl"]

VIDEO_HOSTS = (
    "www.youtube.com",
    "youtube.com",
    "www.youtube-nocookie.com",
    "player.vimeo.com",
    "player.bilibili.com",
)


class LanguageRecord(Record, frozen=True):
    """An item of `languages` that says more than its tag."""

    code: Annotated[str, NAME]
    name: Annotated[str | None, SETTING] = None
    dir: Annotated[Direction | None, SETTING] = None
    isolate_signs: Annotated[bool, SETTING] = True
    arithmetic: Annotated[Direction | None, SETTING] = None


class HeaderLinkRecord(Record, frozen=True):
    """An item of `links`."""

    title: Annotated[Translatable, PLAIN_WORDS]
    url: Annotated[str, NAME]


class ScriptRecord(Record, frozen=True):
    """A script from another host, and the addresses that it may send to."""

    src: Annotated[str, NAME]
    connect: Annotated[str | list[str], SETTING] = []
    attributes: Annotated[dict[str, str | None], SETTING] = {}

    @property
    def destinations(self) -> list[str]:
        """`connect`, as a list."""
        if isinstance(self.connect, str):
            return [self.connect]
        return self.connect


class SiteRecord(Record, frozen=True):
    """coursegen.yaml"""

    title: Annotated[Translatable | None, PLAIN_WORDS] = None
    description: Annotated[Translatable | None, PLAIN_WORDS] = None
    base_url: Annotated[str, SETTING] = ""
    languages: Annotated[list[str | LanguageRecord] | None, SETTING] = None
    theme: Annotated[str, SETTING] = "default"
    output: Annotated[str, SETTING] = "output"
    embeds: Annotated[list[str] | None, SETTING] = None
    edit_url: Annotated[str, SETTING] = ""
    host: Annotated[Host | None, SETTING] = None
    license: Annotated[str, SETTING] = ""
    logo: Annotated[str, SETTING] = ""
    icon: Annotated[str, SETTING] = ""
    image: Annotated[str, SETTING] = ""
    accent: Annotated[str, SETTING] = ""
    links: Annotated[list[HeaderLinkRecord], WORDS] = []
    scripts: Annotated[list[ScriptRecord], SETTING] = []
    mute: Annotated[list[str], SETTING] = []


class ListedLesson(Record, frozen=True):
    """An item of a section's `lessons` that has a title too."""

    id: Annotated[str, NAME]
    title: Annotated[Translatable | None, PLAIN_WORDS] = None


class SectionRecord(Record, frozen=True):
    """A part of a course's outline: its lessons, and then the sections within it."""

    id: Annotated[str, NAME] = ""
    title: Annotated[Translatable | None, PLAIN_WORDS] = None
    lessons: Annotated[list[str | ListedLesson], WORDS] = []
    sections: Annotated[list["SectionRecord"], WORDS] = []


class CourseRecord(Record, frozen=True):
    """course.yaml"""

    title: Annotated[Translatable | None, PLAIN_WORDS] = None
    description: Annotated[Translatable | None, PLAIN_WORDS] = None
    audience: Annotated[TranslatableList | None, PLAIN_WORDS] = None
    prerequisites: Annotated[TranslatableList | None, PLAIN_WORDS] = None
    outcomes: Annotated[TranslatableList | None, PLAIN_WORDS] = None
    source: Annotated[str, SETTING] = ""
    sections: Annotated[list[SectionRecord] | None, WORDS] = None
    image: Annotated[str, SETTING] = ""
    pass_mark: Annotated[int, SETTING] = 70
    minimum_translated: Annotated[int, SETTING] = 50
    macros: Annotated[dict[str, str], SETTING] = {}
    license: Annotated[str, SETTING] = ""
    authors: Annotated[TranslatableList | None, SETTING] = None
    translators: Annotated[TranslatableList | None, SETTING] = None
    old_addresses: Annotated[Translatable | None, SETTING] = None
