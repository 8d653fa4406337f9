"""A course's glossary."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple
from unicodedata import normalize

from msgspec import Struct

from coursegen.assets.lookup import CourseAssets
from coursegen.content.units.kind import Outcome, UnitKind
from coursegen.load.records import Loaded
from coursegen.markup.fragments import compile_field_with_text, compile_plain
from coursegen.markup.workspace import Workspace, as_id
from coursegen.model.codes import Code
from coursegen.model.compiled import CompiledUnit, Fragment, Link, Passage
from coursegen.model.document import FieldPath, field_name
from coursegen.model.fields import NAME, PLAIN_WORDS, SETTING, WORDS, Record, stated_fields
from coursegen.model.resolved import Place
from coursegen.revisions.parts import Part, part_of


class TermRecord(Record, frozen=True):
    """`lesson` is the one that teaches the term."""

    id: Annotated[str, NAME]
    term: Annotated[str, PLAIN_WORDS]
    definition: Annotated[str, WORDS]
    lesson: Annotated[str | None, SETTING] = None


class Term(Struct, frozen=True):
    """A compiled term. `text` is plain, for sorting."""

    id: str
    text: str
    html: Fragment
    definition: Fragment
    lesson: str
    lang: str  # the source's, if the translation lacks the term


class Glossary(CompiledUnit, frozen=True, tag=True):
    """Its terms are in the file's order, followed by those that fall back to the source."""

    terms: list[Term]


class TypedTerm(NamedTuple):
    """A term as some language's file has it."""

    record: TermRecord
    place: Place


class GlossaryKind(UnitKind[list[TermRecord], list[TypedTerm]]):
    name = "glossary"
    shape = list[TermRecord]
    compiled = Glossary

    def compile(
        self,
        workspace: Workspace,
        record: list[TermRecord],
        loaded: Loaded[list[TermRecord]],
        source: list[TypedTerm] | None,
    ) -> Outcome[list[TypedTerm]]:
        place = Place(workspace.origin, ())
        _check_terms(record, place)
        own = [TypedTerm(term, place.inside(index)) for index, term in enumerate(record)]
        terms = [_compile_term(workspace, *term) for term in _with_fallbacks(own, source or [])]
        return Outcome(Glossary(terms=terms), workspace.blank_summary(), own)

    def parts(
        self, record: list[TermRecord], files: CourseAssets, folders: Sequence[str]
    ) -> list[Part]:
        parts = []
        for term in record:
            words = [value for field, value in stated_fields(term) if field.declared.is_translated]
            parts.append(part_of(f"term:{term.id}", words))
        return parts

    def part_at(self, data: Any, at: FieldPath) -> str:
        return f"term:{data[at[0]]['id']}"


def _check_terms(terms: list[TermRecord], place: Place) -> None:
    seen = set()
    for index, term in enumerate(terms):
        if term.id in seen or not term.id.strip():
            message = f"The id '{term.id}' is empty or taken."
            place.inside(index, "id").error(Code.DUPLICATE_ID, message, "Give each term its own.")
        if not (term.term.strip() and term.definition.strip()):
            message = "The term or its definition is empty."
            place.inside(index).error(Code.MISSING_KEY, message, "Write both.")
        seen.add(term.id)


def _with_fallbacks(own: list[TypedTerm], source: list[TypedTerm]) -> list[TypedTerm]:
    originals = {as_id(term.record.id): term for term in source}
    translated = []
    for term in own:
        original = originals.get(as_id(term.record.id))
        if not (original and _is_untranslated_copy(term, original)):
            translated.append(term)
    ids = {as_id(term.record.id) for term in translated}
    return translated + [term for name, term in originals.items() if name not in ids]


def _is_untranslated_copy(term: TypedTerm, original: TypedTerm) -> bool:
    """A new or partly imported translation holds copies. `pt-BR` may well agree with `pt`."""
    languages = {each.place.origin.language.code.partition("-")[0] for each in (term, original)}
    words = {(each.record.term, each.record.definition) for each in (term, original)}
    return len(languages) > 1 and len(words) == 1


def _compile_term(workspace: Workspace, term: TermRecord, place: Place) -> Term:
    name = workspace.claim_id(as_id(term.id))
    typed_definition = place.inside("definition").holding(term.definition)
    definition, plain_definition = compile_field_with_text(workspace, typed_definition)
    html = compile_plain(workspace, place.inside("term").holding(term.term))
    lang = place.origin.language.code
    workspace.passages.append(Passage(name, term.term, plain_definition, lang))
    lesson = normalize("NFC", term.lesson or "")
    if lesson:
        workspace.links.append(_link_to(workspace, lesson, place.inside("lesson")))
    return Term(name, term.term, html, definition, lesson, lang)


def _link_to(workspace: Workspace, lesson: str, place: Place) -> Link:
    """No fragment refers to it: it is there to be checked."""
    return Link(
        candidates=((workspace.unit.course, lesson),),
        anchor="",
        typed=lesson,
        path=place.origin.document.path,
        line=place.line,
        field=field_name(place.at),
        lang=place.origin.language.code,
    )


KIND = GlossaryKind()
