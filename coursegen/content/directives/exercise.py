"""`:::exercise ID`: that exercise here, rather than at the lesson's end.

Only a lesson whose exercises have ids has this directive. In any other, it is a plain callout.
"""

from unicodedata import normalize

from coursegen.markup.directives import Container, ContainerDirective
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.compiled import Component
from coursegen.model.diagnostic import suggest


class PlacedExercise(ContainerDirective):
    name = "exercise"
    has_content = False

    def compile(self, writer: Writer, container: Container) -> list[Component]:
        workspace = writer.workspace
        name = normalize("NFC", container.argument)
        if name not in workspace.exercise_ids:
            message = f"No exercise has the id '{name}'."
            known = f"The ids are: {', '.join(workspace.exercise_ids)}."
            hint = suggest(name, workspace.exercise_ids, known)
        elif name in workspace.placed_exercises or not writer.is_body:
            message = f"The exercise '{name}' cannot be placed here."
            hint = "Place each exercise once, in the lesson's body."
        else:
            workspace.placed_exercises[name] = len(workspace.headings)
            return [Component("directives/exercise.html", options={"id": name})]
        writer.warn(container.node, Code.UNKNOWN_EXERCISE, message, hint, name)
        return []


DIRECTIVE = PlacedExercise()
