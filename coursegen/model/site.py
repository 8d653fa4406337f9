"""A site as found on disk: its settings, languages and files. No lesson has been read yet."""

from msgspec import Struct

from coursegen.model.records import CourseRecord, Direction, SiteRecord

GLOSSARY = "_glossary"
ASSESSMENTS = "_assessments"
FINAL = ""  # in place of a section's id, for the final assessment
LESSON_KIND = "lesson"
KINDS_BY_ID = {GLOSSARY: "glossary", ASSESSMENTS: "assessments"}  # any other unit is a lesson
PAGES = "_pages"  # the id of the course that holds the site's own pages, which no list shows
PAGES_FOLDER = "pages"
HOME_PAGE = "index"
COURSE_TEXTS = "_course"  # those of course.yaml, which `i18n` treats as one more unit
SITE_TEXTS = "_site"  # the id under which `i18n` treats coursegen.yaml as one more course

Accepted = dict[str, list[dict[str, str]]]
"""By language, the hashes of the source's parts when the translation was accepted.

A merge in git may leave several sets for one language.
"""


class Language(Struct, frozen=True, gc=False):
    code: str  # as in URLs: pt-br
    tag: str  # as in the lang attribute: pt-BR
    name: str
    dir: Direction
    script: str  # ISO 15924, such as Arab
    locale: str  # the nearest locale that Babel knows
    isolate_signs: bool = True
    arithmetic: Direction = "ltr"  # of an expression that has only numbers


class Unit(Struct, frozen=True):
    """A lesson, glossary or set of assessments, in all its languages. It is compiled as one."""

    course: str
    id: str
    kind: str  # a module of `content.units`
    source: str  # the code of the language that the others translate
    files: dict[str, str]  # language code to the file's path in the site
    listed_titles: dict[str, str]  # from course.yaml, by language code
    accepted: Accepted = {}  # from translations.lock
    layouts: dict[str, list[dict[str, dict[str, str]]]] = {}  # likewise; see `revisions.layouts`
    # By language, whether an import left any text untranslated. Only where the lock can tell.
    is_unfinished: dict[str, bool] = {}
    by_machine: list[str] = []  # the languages with machine translation that nobody has accepted
    # By language, the keys of the parts with such words in a question whose mark counts.
    unreviewed: dict[str, list[str]] = {}
    macros: dict[str, str] = {}  # of TeX, from course.yaml

    @property
    def is_lesson(self) -> bool:
        return self.kind == LESSON_KIND

    @property
    def source_path(self) -> str:
        return self.files[self.source]


class Course(Struct, frozen=True):
    id: str
    folder: str  # in the site, as spelt on disk
    settings: CourseRecord
    settings_path: str  # empty without a course.yaml
    source: str
    folders: dict[str, str]  # language code to its folder's name, in the site's order
    units: dict[str, Unit]
    assets: dict[str, str]  # composed (NFC) path in the course to the file's path in the site
    by_machine: list[str] = []  # as a unit's, of the texts of course.yaml


class Site(Struct, frozen=True):
    root: str
    settings: SiteRecord
    languages: dict[str, Language]
    embeds: tuple[str, ...]
    courses: dict[str, Course]
    by_machine: list[str] = []  # as a unit's, of the texts of coursegen.yaml


class CompileSettings(Struct, frozen=True):
    """All that compiling may know of the site, beside a unit and its files. So it is its key."""

    languages: dict[str, Language]
    embeds: tuple[str, ...]
    components: tuple[str, ...]  # the names of the site's own directives
    shows_instructor_notes: bool = False
    is_preview: bool = False  # a translated question is shown even if its key is in doubt
