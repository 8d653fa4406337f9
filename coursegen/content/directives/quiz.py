"""`:::quiz one two`: those questions here, rather than at the lesson's end."""

from coursegen.markup.directives import Container, ContainerDirective
from coursegen.markup.writer import Writer
from coursegen.model.codes import Code
from coursegen.model.compiled import Component
from coursegen.model.diagnostic import suggest


class Quiz(ContainerDirective):
    name = "quiz"
    names = ("quiz",)
    has_content = False

    def compile(self, writer: Writer, container: Container) -> list[Component]:
        workspace = writer.workspace
        named = container.argument.replace(",", " ").split()
        components = []
        for typed in named or list(workspace.question_ids):
            question = workspace.question_ids.get(typed)
            if question is None or not writer.is_body:
                message = f"No question has the id '{typed}'."
                hint = suggest(typed, workspace.question_ids, "Give a question in 'quiz' this id.")
                writer.warn(container.node, Code.UNKNOWN_QUESTION, message, hint, typed)
            elif question not in workspace.placed:
                workspace.placed.append(question)
                components.append(Component("directives/quiz.html", options={"id": question}))
        return components


DIRECTIVE = Quiz()
