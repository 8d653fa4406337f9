"""What each field of a record holds: words, an answer, code or a setting.

A field says so once, as in `q: Annotated[str | None, WORDS]`. Inheritance, the lock's hashes, PO
messages, drafts and the editors' schemas all follow from that.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, get_args, get_origin, get_type_hints

from msgspec import Struct

from coursegen.model.document import FieldPath

Role = Literal["words", "answer", "code", "setting"]
NOT_CODE = ("", "text", "txt", "plain", "plaintext")  # as the value of a `language`


class Record(Struct, frozen=True, rename="camel", forbid_unknown_fields=True):
    """Something that an author writes, as a type."""

    is_page: ClassVar[bool] = False  # it may be a Markdown file, and its other keys reach the theme


@dataclass(frozen=True)
class Declared:
    """How a field is treated. In a field that holds records, each of theirs speaks for itself."""

    role: Role
    is_plain: bool = False  # its words hold no markup
    is_worded: bool = False  # an answer that is typed in the reader's language, and so translated
    is_gapped: bool = False  # plain lines with numbered blanks in them
    is_body: bool = False  # its words are hashed and translated section by section
    is_remark: bool = False  # its words help or explain, and have no bearing on what is right
    is_inherited: bool = True  # a translation that omits it gets its source's
    names_item: bool = False  # it tells its record from the others in a list
    keeps_omitted_items: bool = False  # a translation's list adds to its source's
    # How translators get it where its record's `language` is no programming language.
    as_prose: "Declared | None" = None
    alternative: str = ""  # the key of a field that says the same in another way

    @property
    def is_translated(self) -> bool:
        """Whether translators are offered its text."""
        return self.role == "words" or self.is_worded

    @property
    def is_graded(self) -> bool:
        """In a question or an exercise, whether it bears on what is right."""
        return self.role != "setting" and not self.is_remark


WORDS = Declared("words")
PLAIN_WORDS = Declared("words", is_plain=True)
REMARK = Declared("words", is_remark=True)
ANSWER = Declared("answer")
WORDED_ANSWER = Declared("answer", is_plain=True, is_worded=True)
RICH_ANSWER = Declared("answer", is_worded=True)
CODE = Declared("code")
SETTING = Declared("setting")
OWN_SETTING = Declared("setting", is_inherited=False)
NAME = Declared("setting", names_item=True)


class Field(NamedTuple):
    """One field of a record."""

    name: str  # in Python: check_labels
    key: str  # in a file: checkLabels
    annotation: Any
    declared: Declared


_FIELDS: dict[type[Struct], dict[str, Field]] = {}


def fields_of(shape: type[Struct]) -> dict[str, Field]:
    """A record's fields by key. One with no declaration is a fault in coursegen."""
    if shape not in _FIELDS:
        _FIELDS[shape] = _read_fields(shape)
    return _FIELDS[shape]


def _read_fields(shape: type[Struct]) -> dict[str, Field]:
    annotations = get_type_hints(shape, include_extras=True)
    fields = {}
    for name, key in zip(shape.__struct_fields__, shape.__struct_encode_fields__, strict=True):
        annotation = annotations[name]
        declarations = [item for item in get_args(annotation) if isinstance(item, Declared)]
        if not declarations:
            raise TypeError(
                f"{shape.__name__}.{name} is not declared as words, an answer, code or a setting."
            )
        fields[key] = Field(name, key, annotation, declarations[0])
    return fields


def stated_fields(record: Struct) -> Iterator[tuple[Field, Any]]:
    """Each field that has a value, with that value."""
    for field in fields_of(type(record)).values():
        value = getattr(record, field.name)
        if value is not None:
            yield field, value


@cache
def record_within(annotation: Any) -> type[Struct] | None:
    """The record that a type holds, however deep in lists, maps and unions."""
    is_class = get_origin(annotation) is None and isinstance(annotation, type)
    if is_class and issubclass(annotation, Struct):
        record: type[Struct] = annotation
        return record
    for argument in get_args(annotation):
        if found := record_within(argument):
            return found
    return None


def declared_at(shape: Any, at: FieldPath) -> Declared | None:
    """The declaration that covers a place in a file of that shape. None for an unknown key."""
    declared = None
    for step in at:
        shape = _choice_of_container(shape, is_list=isinstance(step, int))
        if get_origin(shape) in (list, dict):
            shape = get_args(shape)[-1]
            continue
        if shape is None or step not in fields_of(shape):
            return None
        field = fields_of(shape)[str(step)]
        shape, declared = field.annotation, field.declared
    return declared


@cache
def _choice_of_container(annotation: Any, *, is_list: bool) -> Any:
    """Of the types that a field may have, the list, or else the map or record."""
    if get_origin(annotation) in (list, dict) or record_within(annotation) is annotation:
        if is_list == (get_origin(annotation) is list):
            return annotation
        return None
    for argument in get_args(annotation):
        if container := _choice_of_container(argument, is_list=is_list):
            return container
    return None


@cache
def naming_key(shape: type[Struct]) -> str | None:
    """The key by which items of this shape are told apart in a list, if they have one."""
    for field in fields_of(shape).values():
        if field.declared.names_item:
            return field.key
    return None
