"""Every field says what it holds."""

from typing import Annotated

import pytest
from harness import REPOSITORY

from coursegen.content import exercise, quiz, unit
from coursegen.content.registry import joined_record
from coursegen.model.fields import ANSWER, WORDS, Record, fields_of


def all_records(base=Record):
    for record in base.__subclasses__():
        if record.__module__.startswith("coursegen."):
            yield record
        yield from all_records(record)


def test_every_field_of_every_record_is_declared():
    records = set(all_records())
    assert {kind.record for kind in (*quiz.KINDS.values(), *exercise.KINDS.values())} < records
    assert unit.KINDS["lesson"].shape in records
    for record in records:
        assert list(fields_of(record)) == list(record.__struct_encode_fields__)


def test_a_field_with_no_declaration_is_refused():
    class Forgetful(Record, frozen=True):
        caption: str | None = None

    with pytest.raises(TypeError, match=r"Forgetful\.caption is not declared"):
        fields_of(Forgetful)


def test_two_kinds_cannot_mean_different_things_by_one_key():
    class First(Record, frozen=True):
        unit: Annotated[str | None, WORDS] = None

    class Second(Record, frozen=True):
        unit: Annotated[str | None, ANSWER] = None

    with pytest.raises(TypeError, match="Second declares 'unit'"):
        joined_record("Both", [First, Second])


def test_no_private_part_of_a_library_is_imported():
    for path in REPOSITORY.glob("coursegen/**/*.py"):
        for line in path.read_text("utf-8").splitlines():
            is_foreign = line.lstrip().startswith("from ") and "coursegen" not in line
            if is_foreign and " import " in line and "__future__" not in line:
                assert " _" not in line and "._" not in line, f"{path}: {line}"
