"""The labels of sequence and state diagrams, whose actors and states often have only a name.

A translation gives such a one its label in a new line. So these come first, in the order in which
they are first named, which is the same whichever of them have been translated.
"""

import re
from collections.abc import Iterator

from coursegen.translation.segmenting.mermaid.labels import (
    NO_LABELS,
    QUOTED,
    Label,
    Line,
    by_patterns,
)

_ACTOR = r"\w++(?: \w++)*?"
_MESSAGE = re.compile(rf"({_ACTOR}) *(?:<<)?--?(?:>>|[>x)])[ +-]*({_ACTOR}) *:.*")
_PARTICIPANT = re.compile(
    r"(?:create +)?(?:participant|actor) +(?P<name>[^@]+?)(?:@\{.*\})?(?: +as +(?P<label>.+))?"
)
_TRANSITION = re.compile(r"(?:(\w+)|\[\*\])(?::::\w+)? *--> *(?:(\w+)|\[\*\]).*")
_LABELLED_STATE = re.compile(r'state +(?P<label>"[^"]*") +as +(?P<name>\w+).*')
_COMPOSITE_STATE = re.compile(r"state +(?P<name>\w+) *\{")
_STATE_WITHOUT_NAME = re.compile(r"state +(\w+) *(?:<<|\[\[).*|(\w+) *:(?!::).*")
_NOTE_OPENING = re.compile(r"note +(?:left|right) +of +\w+")


def sequence_labels(lines: list[Line]) -> Iterator[Label]:
    """Those of the actors, and then of the messages, notes and blocks."""
    actors: dict[str, Label] = {}
    for line in lines:
        if declared := _PARTICIPANT.fullmatch(line.text):
            name = declared["name"]
            actors[name] = line.name(name, len(line.text), " as {}")
            if declared["label"]:
                actors[name] = line.label(declared, "label")._replace(spelling="{}")
        elif message := _MESSAGE.fullmatch(line.text):
            for name in message.groups():
                spelling = f"\nparticipant {name} as {{}}"
                actors.setdefault(name, line.name(name, len(line.text), spelling))
    yield from actors.values()
    yield from by_patterns(
        lines,
        rf"{NO_LABELS}|(?:create|participant|actor|box|rect)\s.*|acc(?:Title|Descr)\b.*",
        r"(?:title:?|loop|alt|else|opt|par|and|critical|option|break) +(.+)",
        r"[^:]+: *(?:(?:no)?wrap: *)?(.+)",
    )


def state_labels(lines: list[Line]) -> Iterator[Label]:
    """Those of the states, and then of the transitions and notes."""
    statements = []
    notes = []
    is_in_note = False
    for line in lines:
        if _NOTE_OPENING.fullmatch(line.text) or line.text == "end note":
            is_in_note = line.text != "end note"
        elif is_in_note:
            notes.append(line)
        else:
            statements.append(line)
    yield from _states(statements)
    skipped = rf"{NO_LABELS}|state\s.*|acc(?:Title|Descr)\b.*"
    yield from by_patterns(statements, skipped, r"(?>(?:[^:]|:::)+): *(.+)")
    yield from by_patterns(notes, r"(.+)")


def _states(lines: list[Line]) -> list[Label]:
    states: dict[str, Label | None] = {}
    for line in lines:
        if labelled := _LABELLED_STATE.fullmatch(line.text):
            states[labelled["name"]] = line.label(labelled, "label")
        elif composite := _COMPOSITE_STATE.fullmatch(line.text):
            name = composite["name"]
            states[name] = line.name(name, composite.start("name"), f"{QUOTED} as ")
        elif unnamed := _STATE_WITHOUT_NAME.fullmatch(line.text):
            states[unnamed[1] or unnamed[2]] = None
        elif transition := _TRANSITION.fullmatch(line.text):
            for name in filter(None, transition.groups()):
                spelling = f"\nstate {QUOTED} as {name}"
                states.setdefault(name, line.name(name, len(line.text), spelling))
    return list(filter(None, states.values()))
