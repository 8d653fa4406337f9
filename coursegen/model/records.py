"""The files that authors write, as types. The loader and the editors' JSON Schemas both come from these."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

Translatable = str | dict[str, str]
TranslatableList = str | list[Translatable] | dict[str, str | list[str]]
LessonKind = Literal["lesson", "intro", "wrapup", "page"]
ExerciseKind = Literal["python", "sql", "web", "order", "spot-bug", "fill", "choice"]
Direction = Literal["ltr", "rtl"]

VIDEO_HOSTS = (
    "www.youtube.com",
    "youtube.com",
    "www.youtube-nocookie.com",
    "player.vimeo.com",
    "player.bilibili.com",
)


class Record(Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    pass


class LanguageRecord(Record, frozen=True):
    code: str
    name: str | None = None
    dir: Direction | None = None
    isolate_signs: bool = True


class SiteRecord(Record, frozen=True):
    """coursegen.yaml"""

    title: Translatable | None = None
    description: Translatable | None = None
    base_url: str = ""
    languages: list[str | LanguageRecord] | None = None
    theme: str = "default"
    output: str = "output"
    embeds: list[str] | None = None
    edit_url: str = ""
    host: Literal["github", "gitlab", "cloudflare", "netlify", "other"] | None = None
    license: str = ""


class ListedLesson(Record, frozen=True):
    id: str
    title: Translatable | None = None


class SectionRecord(Record, frozen=True):
    id: str = ""
    title: Translatable | None = None
    lessons: list[str | ListedLesson] = []


class CourseRecord(Record, frozen=True):
    """course.yaml"""

    title: Translatable | None = None
    description: Translatable | None = None
    audience: TranslatableList | None = None
    prerequisites: TranslatableList | None = None
    outcomes: TranslatableList | None = None
    source: str = ""
    sections: list[SectionRecord] | None = None
    pass_mark: int = 70
    license: str = ""
    authors: TranslatableList | None = None
    translators: TranslatableList | None = None


class OptionRecord(Record, frozen=True):
    text: str | None = None
    why: str | None = None


class QuestionRecord(Record, frozen=True):
    id: str | None = None
    q: str | None = None
    options: list[str | OptionRecord] | None = None
    answer: int | list[int] | None = None
    accept: list[str] | None = None
    why: str | None = None
    shuffle: bool | None = None


class CheckRecord(Record, frozen=True):
    id: str
    test: str | None = None


class WebCode(Record, frozen=True):
    html: str | None = None
    css: str | None = None
    js: str | None = None


class BlankRecord(Record, frozen=True):
    answers: list[str]


class ExerciseRecord(Record, frozen=True):
    """Every key is optional here, because a translation may hold only the words."""

    kind: ExerciseKind | None = None
    title: str | None = None
    prompt: str | None = None
    hints: list[str] | None = None
    explanation: str | None = None
    check_labels: dict[str, str] | None = None
    starter: str | WebCode | None = None
    solution: str | WebCode | None = None
    starter_file: str | WebCode | None = None
    solution_file: str | WebCode | None = None
    files: list[str] | None = None
    checks: list[CheckRecord] | None = None
    order_matters: bool | None = None
    mode: Literal["js", "dom", "react", "ts", "test"] | None = None
    items: list[str] | None = None
    item_text: dict[str, str] | None = None
    language: str | None = None
    code: str | None = None
    bug_lines: list[int] | None = None
    template: str | None = None
    blanks: list[BlankRecord] | None = None
    multiple: bool | None = None
    options: list[str] | None = None
    correct: list[str] | None = None
    option_text: dict[str, str | OptionRecord] | None = None


class FurtherRecord(Record, frozen=True):
    title: str | None = None
    url: str | None = None


class TocRecord(Record, frozen=True):
    id: str
    text: str
    level: int = 2


class LessonRecord(Record, frozen=True):
    """A lesson in one language."""

    id: str | None = None
    course_id: str | None = None
    lang: str | None = None
    kind: LessonKind | None = None
    title: str | None = None
    html: str | None = None
    markdown: str | None = None
    summary: str | None = None
    description: str | None = None
    takeaways: list[str] = []
    further: list[FurtherRecord] | None = None
    order: float | None = None
    toc: list[TocRecord] | None = None
    quiz: list[QuestionRecord] | None = None
    exercise: ExerciseRecord | UnsetType | None = UNSET
    words: int | None = None
    read_minutes: float | None = None
    draft: bool = False
    fallback: bool = True
    aliases: list[str] = []


class TermRecord(Record, frozen=True):
    id: str
    term: str
    definition: str
    lesson: str | None = None


class AssessmentsRecord(Record, frozen=True):
    """_assessments.yaml"""

    checkpoints: dict[str, list[QuestionRecord]] = {}
    final: list[QuestionRecord] | None = None

    @property
    def by_section(self) -> dict[str, list[QuestionRecord] | None]:
        """The final assessment has an empty id."""
        return {**self.checkpoints, "": self.final}
