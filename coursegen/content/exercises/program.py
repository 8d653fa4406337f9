"""What the kinds share in which the learner writes a program: a starter, a solution, files."""

from typing import Annotated, Any, Generic, TypeVar

from msgspec import Struct, structs

from coursegen.content.directives.listing import listing
from coursegen.content.exercises.kind import Exercise, ExerciseFields, ExerciseKind, repeated
from coursegen.markup.workspace import Workspace
from coursegen.model.codes import Code
from coursegen.model.compiled import Asset, Fragment
from coursegen.model.document import FieldPath, Unreadable
from coursegen.model.fields import SETTING, WORDS, Declared, Record, stated_fields
from coursegen.model.program import Program, program_files
from coursegen.model.resolved import Place, Resolved

_EDITOR_ORDER = ("python", "sql", "html", "css", "js")


class WebCode(Record, frozen=True):
    """The parts of a page. They are code, or the names of files, as the field that holds them."""

    html: Annotated[str | None, SETTING] = None
    css: Annotated[str | None, SETTING] = None
    js: Annotated[str | None, SETTING] = None


Parts = str | WebCode | None


class ProgramFields(ExerciseFields, frozen=True):
    """Code is written in the record, or taken from a file."""

    check_labels: Annotated[dict[str, str] | None, WORDS] = None
    starter: Annotated[Parts, Declared("code", alternative="starterFile")] = None
    solution: Annotated[Parts, Declared("code", alternative="solutionFile")] = None
    starter_file: Annotated[Parts, Declared("setting", alternative="starter")] = None
    solution_file: Annotated[Parts, Declared("setting", alternative="solution")] = None


class Check(Struct, frozen=True):
    """A test of the learner's program, and what the learner is told that it tests."""

    id: str
    test: str
    label: Fragment
    stdin: str | None = None
    prints: str | None = None
    case: str | None = None  # a test of the test file

    @property
    def for_grader(self) -> dict[str, str]:
        """All that it states, but for its label."""
        stated = structs.asdict(self)
        return {key: value for key, value in stated.items() if key != "label" and value is not None}


class ProgramExercise(Exercise, frozen=True, kw_only=True):
    """Code is by language: python, sql, or any of html, css and js."""

    starter: dict[str, str]
    solution: dict[str, str]
    solution_html: Fragment
    places: dict[str, FieldPath]  # of `starter` and `solution` in the file
    checks: list[Check] = []
    files: list[Asset] = []
    order_matters: bool = False
    test_file: str = ""  # one of `files`
    module: str = ""

    @property
    def editors(self) -> dict[str, str]:
        """The code that the learner starts with. A part that only the solution has starts empty."""
        parts = self.starter | self.solution
        return {name: self.starter.get(name, "") for name in _EDITOR_ORDER if name in parts}

    @property
    def program(self) -> Program:
        """Without its code, which the learner supplies."""
        return {
            "language": self.runtime,
            "checks": [check.for_grader for check in self.checks],
            "files": program_files(self.files),
            "orderMatters": self.order_matters,
            "testFile": self.test_file,
            "module": self.module,
        }


R = TypeVar("R", bound=ProgramFields)


class ProgramKind(ExerciseKind[R], Generic[R]):
    """These kinds share one template, and the theme's workbench is their script."""

    compiled = ProgramExercise
    template = "program"
    bare_language: str  # of a starter or solution that is a text rather than a map
    takes_parts = False

    def required_keys(self, record: R) -> tuple[str, ...]:
        if record.solution_file:
            return self.required
        return ("solution", *self.required)

    def check(self, exercise: Resolved[R]) -> None:
        stated = {field.key: value for field, value in stated_fields(exercise.record)}
        for key in ("starter", "solution"):
            if key in stated and f"{key}File" in stated:
                message = f"The exercise has both '{key}' and '{key}File'."
                exercise.error(Code.BAD_EXERCISE, message, "Keep one of them.", key)
        for key, value in stated.items():
            if isinstance(value, WebCode) and not self.takes_parts:
                hint = "Only web exercises take a map."
                exercise.error(Code.WRONG_TYPE, f"'{key}' must be text.", hint, key)
        for name in repeated(path.rpartition("/")[2] for path in stated.get("files", [])):
            message = f"Two files are called '{name}'."
            exercise.error(Code.DUPLICATE_ID, message, "Rename or remove one.", "files")

    def compile(self, workspace: Workspace, exercise: Resolved[R]) -> ProgramExercise:
        record = exercise.record
        starter = self._code(workspace, exercise, "starter", record.starter, record.starter_file)
        solution = self._code(
            workspace, exercise, "solution", record.solution, record.solution_file
        )
        return ProgramExercise(
            runs_code=bool(solution),
            runtime=self.bare_language,
            starter=starter or dict.fromkeys(solution, ""),
            solution=solution,
            solution_html=_solution_html(workspace, solution),
            places={
                "starter": _path_of(exercise, "starter", record.starter_file),
                "solution": _path_of(exercise, "solution", record.solution_file),
            },
        )

    def _code(
        self, workspace: Workspace, exercise: Resolved[R], key: str, typed: Parts, files: Parts
    ) -> dict[str, str]:
        code = self._by_language(typed)
        for language, text in code.items():
            place = exercise.place_of(key)
            if isinstance(typed, WebCode):
                place = place.inside(language)
            workspace.note_code(text, language, place)
        for language, name in self._by_language(files).items():
            place = exercise.place_of(f"{key}File")
            text_of_file = read_file(workspace, name, place)
            if text_of_file is not None:
                code[language] = text_of_file
                workspace.note_code(text_of_file, language, exercise.place.inside(f"{key}File"))
        return code

    def _by_language(self, parts: Parts) -> dict[str, str]:
        if parts is None:
            return {}
        if isinstance(parts, str):
            return {self.bare_language: parts}
        return {field.key: text for field, text in stated_fields(parts)}


def publish_files(workspace: Workspace, exercise: Resolved[Any]) -> list[Asset]:
    """Those that an exercise lists as `files`."""
    published = []
    for name in exercise.texts("files"):
        path = find_file(workspace, name.text, Place(name.origin, name.at))
        if path:
            published.append(workspace.publish(path))
    return published


def find_file(workspace: Workspace, name: str, place: Place) -> str | None:
    """A translation may have its own copy of a file that its source names."""
    own_folder = workspace.origin.data_folders[0]
    path = workspace.files.find(
        name, (own_folder, *place.origin.data_folders, *place.origin.folders)
    )
    if path is None:
        hint = "Put it in the language's folder, or in the course's assets/ folder."
        place.error(Code.MISSING_FILE, f"The file '{name}' is not in this course.", hint)
    return path


def read_file(workspace: Workspace, name: str, place: Place) -> str | None:
    """None, with an error at `place`, if it is missing or is not text."""
    path = find_file(workspace, name, place)
    if path is None:
        return None
    try:
        return workspace.files.text(path)
    except Unreadable as fault:
        # It may be the translation's own copy, of which the source knows nothing.
        Place(workspace.origin, place.at).error(fault.code, f"{name}: {fault.message}", fault.hint)
        return None


def _path_of(exercise: Resolved[Any], key: str, files: Parts) -> FieldPath:
    if files:
        key = f"{key}File"
    return exercise.place.inside(key).at


def _solution_html(workspace: Workspace, solution: dict[str, str]) -> Fragment:
    listings = []
    for language, code in solution.items():
        title = ""
        if len(solution) > 1:
            title = language.upper()
        listings.append(workspace.refer_to(listing(code, language, title)))
    return "".join(listings)
