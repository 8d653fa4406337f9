"""Finds the kinds of a package, and joins their records into the one that files are read as."""

from collections.abc import Iterable
from functools import reduce
from importlib import import_module
from operator import or_
from pkgutil import iter_modules
from typing import Any

import msgspec

from coursegen.model.fields import Field, Record, fields_of


def discover(package: str, attribute: str) -> dict[str, Any]:
    """What the modules of a package have as `attribute`, by its name. So none is ever listed."""
    found = {}
    for module_info in iter_modules(import_module(package).__path__):
        module = import_module(f"{package}.{module_info.name}")
        if item := getattr(module, attribute, None):
            found[item.name] = item
    return found


def joined_record(name: str, shapes: Iterable[type[Record]], last: tuple[str, ...] = ()) -> Any:
    """A record with every field of `shapes`, each optional. The keys in `last` come last.

    A file is read as this, because a translation may hold only words, which do not tell its kind.
    """
    fields: dict[str, Field] = {}
    for shape in shapes:
        for key, field in fields_of(shape).items():
            if fields.setdefault(key, field) != field:
                raise TypeError(f"{shape.__name__} declares '{key}' otherwise than another kind.")
    ordered = sorted(fields.values(), key=lambda field: field.key in last)
    definitions = [(field.name, field.annotation, None) for field in ordered]
    return msgspec.defstruct(name, definitions, bases=(Record,), frozen=True)


def any_of(shapes: Iterable[type]) -> Any:
    """The union of tagged types, by which the cache gives each kind its own type back."""
    return reduce(or_, shapes)


def keys_of_other_kinds(own: Record, shape: type[Record]) -> list[str]:
    """What a joined record states that the kind of `shape` has no use for."""
    known = fields_of(shape)
    return [
        key
        for key, field in fields_of(type(own)).items()
        if key not in known and getattr(own, field.name) not in (None, [], {}, "")
    ]
