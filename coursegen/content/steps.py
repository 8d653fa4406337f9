"""Steps to put in order, which order questions and order exercises share."""

from msgspec import Struct

from coursegen.markup.fragments import compile_field
from coursegen.markup.workspace import Workspace
from coursegen.model.compiled import Fragment
from coursegen.model.digest import digest_of
from coursegen.model.resolved import Rich


class Step(Struct, frozen=True):
    """Steps that read the same have one `likeness`, and may stand in each other's places."""

    id: str
    text: Fragment
    likeness: str


def compile_steps(workspace: Workspace, texts: dict[str, Rich]) -> list[Step]:
    """`texts` are by id, in the right order."""
    first_with_text: dict[str, str] = {}
    steps = []
    for name, text in texts.items():
        likeness = first_with_text.setdefault(text.text.strip(), name)
        steps.append(Step(name, compile_field(workspace, text), likeness))
    return steps


def shuffled(steps: list[Step], salt: str = "") -> list[Step]:
    """The same on every build, and never an order that is right."""
    mixed = sorted(steps, key=lambda step: digest_of(salt + step.id))
    if [step.likeness for step in mixed] == [step.likeness for step in steps]:
        return mixed[1:] + mixed[:1]
    return mixed
