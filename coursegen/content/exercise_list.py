"""A lesson's exercises: a lone one, or a list in which each has an id."""

from collections.abc import Iterator
from unicodedata import normalize

from msgspec.structs import replace

from coursegen.content.answer_keys import Translated, may_show, may_show_unpaired
from coursegen.content.exercise import (
    ExerciseRecord,
    ResolvedExercise,
    compile_exercise,
    resolve_exercise,
)
from coursegen.content.exercises.kind import Exercise
from coursegen.markup.workspace import Workspace, slug
from coursegen.model.codes import Code
from coursegen.model.diagnostic import suggest
from coursegen.model.fields import stated_fields
from coursegen.model.resolved import Place
from coursegen.revisions.layouts import Graded
from coursegen.revisions.parts import EXERCISE, Part, exercise_key, part_of
from coursegen.revisions.vouching import place_of_lone, standing_of

Stated = ExerciseRecord | list[ExerciseRecord]
Exercises = list[ResolvedExercise]


def resolve_exercises(workspace: Workspace, stated: Stated, source: Exercises) -> Exercises:
    """A translation has its source's exercises in their order, and then any of its own."""
    place = Place(workspace.origin, ("exercise",))
    by_id = {exercise.id: exercise for exercise in source}
    seen = set()
    for own, own_place in _with_places(stated, place):
        match = _match(own, source)
        name = match.id if match else _id_of(own)
        if name in seen:
            message = f"Two exercises have the id '{name}'."
            own_place.inside("id").error(Code.DUPLICATE_ID, message, "Give each its own id.")
            continue
        seen.add(name)
        if not own.id and _needs_id(workspace, own_place, source):
            continue
        if source and not match and not _is_own_exercise(own, own_place, source):
            continue
        resolved = resolve_exercise(replace(own, id=name or None), own_place, match)
        if resolved and _may_show(workspace, own, resolved, match):
            by_id[name] = resolved
    return list(by_id.values())


def _may_show(
    workspace: Workspace,
    own: ExerciseRecord,
    exercise: ResolvedExercise,
    source: ResolvedExercise | None,
) -> bool:
    """An exercise that is graded by running it has no key to be in doubt."""
    stated = (source or exercise).stated
    if not _has_key(stated):
        return True
    part = _part(stated)
    if source is None:
        return may_show_unpaired(workspace, exercise.resolved.place, "exercise", part.key)
    position = None
    if not (own.id and source.id):
        position = 0
    standing = standing_of(part, workspace.accepted, EXERCISE, position)
    key = exercise_key(own.id)
    translated = Translated(
        "exercise", key, part.key, own, exercise.resolved, source.resolved, standing
    )
    return may_show(workspace, translated)


def _id_of(exercise: ExerciseRecord) -> str:
    return normalize("NFC", exercise.id or "")


def _with_places(stated: Stated, place: Place) -> Iterator[tuple[ExerciseRecord, Place]]:
    """Each exercise whose id is sound."""
    if not isinstance(stated, list):
        if stated.id is None or _has_sound_id(stated, place):
            yield stated, place
        return
    for index, exercise in enumerate(stated):
        if _has_sound_id(exercise, place.inside(index)):
            yield exercise, place.inside(index)


def _has_sound_id(exercise: ExerciseRecord, place: Place) -> bool:
    name = _id_of(exercise)
    if not name:
        hint = "Give it one, such as 'id: total'. Learners' work is stored under it."
        place.error(Code.MISSING_KEY, "The exercise has no 'id'.", hint)
        return False
    if slug(name) != name.lower():
        message = f"'{name}' cannot be an exercise's id."
        place.inside("id").error(Code.BAD_VALUE, message, "Use letters, digits, - and _.")
        return False
    return True


def _match(own: ExerciseRecord, source: Exercises) -> ResolvedExercise | None:
    """By id. Where one side has none, it has a lone exercise, which stands for the first."""
    for exercise in source:
        if not own.id or exercise.id in ("", _id_of(own)):
            return exercise
    return None


def _needs_id(workspace: Workspace, place: Place, source: Exercises) -> bool:
    """With no id, a translation stands for the first. Reports one that may be of another."""
    if len(source) < 2:
        return False
    found = place_of_lone([_part(exercise.stated) for exercise in source], workspace.accepted)
    if found is None:
        message = "The source has several exercises, so readers get its words until this has an id."
        hint = f"Add the one that it translates: {', '.join(exercise.id for exercise in source)}."
        place.warn(Code.TRANSLATION_MISMATCH, message, hint)
    elif found > 0:
        name = source[found].id
        message = f"This translates the exercise '{name}', which the source no longer has first."
        place.error(Code.TRANSLATION_MISMATCH, message, f"Add 'id: {name}' here.")
    return found != 0


def _is_own_exercise(own: ExerciseRecord, place: Place, source: Exercises) -> bool:
    """Reports one that the source lacks. With a kind of its own, it can stand alone."""
    message = f"The source has no exercise '{own.id}'."
    hint = suggest(_id_of(own), [exercise.id for exercise in source], "Use the source's ids.")
    if own.kind:
        place.inside("id").warn(Code.TRANSLATION_MISMATCH, message, hint)
        return True
    place.inside("id").error(Code.TRANSLATION_MISMATCH, message, hint)
    return False


def compile_exercises(workspace: Workspace, exercises: Exercises) -> list[Exercise]:
    """In the order of the page: first those that the body has placed."""
    placed = workspace.placed_exercises
    by_id = {exercise.id: exercise for exercise in exercises}
    compiled = []
    for number, name in enumerate(placed | by_id, 1):
        exercise = compile_exercise(workspace, by_id[name])
        if len(by_id) > 1:
            exercise = replace(exercise, number=number)
        compiled.append(replace(exercise, headings_before=placed.get(name)))
    return compiled


def exercise_parts(stated: Stated) -> list[Part]:
    """What the lock tracks: each exercise, whole."""
    return [_part(exercise) for exercise in _as_list(stated)]


def graded_exercises(stated: Stated) -> list[Graded]:
    """A translation's are matched by id, so their places do not count."""
    return [Graded(exercise_key(exercise.id), exercise) for exercise in _as_list(stated)]


def _as_list(stated: Stated) -> list[ExerciseRecord]:
    if isinstance(stated, list):
        return stated
    return [stated]


def _part(exercise: ExerciseRecord) -> Part:
    """Its id is not hashed, so a lone exercise keeps its hash when it joins a list."""
    part = part_of(exercise_key(exercise.id), replace(exercise, id=None), salt=EXERCISE)
    return part._replace(has_key=_has_key(exercise))


def _has_key(exercise: ExerciseRecord) -> bool:
    return any(field.declared.role == "answer" for field, _ in stated_fields(exercise))
