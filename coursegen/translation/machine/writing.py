"""Writes replies into the lessons, as an import of a PO file would."""

from collections.abc import Iterator

from msgspec.structs import replace

from coursegen.model.diagnostic import Diagnostic
from coursegen.translation.course_import import Imported
from coursegen.translation.importing import Import
from coursegen.translation.machine.replies import Replies
from coursegen.translation.machine.selection import needs_of
from coursegen.translation.merging import ImportOptions
from coursegen.translation.originals import open_courses, taking_turn
from coursegen.translation.pairs import UnitPair, unit_pairs
from coursegen.translation.po import Base, PoFile, PoMessage

_SENDER = "machine translation"


def write_replies(
    root: str, lang: str, names: set[str], replies: Replies, diagnostics: list[Diagnostic]
) -> Imported:
    """The named units are read afresh, so what someone has written in the meantime stays."""
    found: list[Diagnostic] = []
    messages = {}
    by_model: set[tuple[str, str]] = set()
    paths = []  # of the file that each message is for, by its line
    with taking_turn(root):
        courses = open_courses(root, found)
        for work in courses:
            for unit in unit_pairs(work, lang, names):
                needs = [need for need in needs_of(unit) if not need.obstacle]
                by_model.update(need.pair.message_key for need in needs if need.is_for_model)
                drafted = {need.pair.message_key: need.ready or replies.get(need) for need in needs}
                for message in _messages(unit, drafted):
                    paths.append(unit.path)
                    messages[message.context, message.source] = message._replace(line=len(paths))
        options = ImportOptions(lang, _SENDER, by_model=by_model)
        job = Import(PoFile(lang, "", messages), options, found)
        if messages:
            job.run(courses)
    for item in found:
        if item.path == _SENDER:
            hint = "Finish this lesson by hand, or through 'coursegen i18n export'."
            item = replace(item, path=paths[item.line - 1], line=1, hint=hint)
        diagnostics.append(item)
    return job.done


def _messages(unit: UnitPair, drafted: dict[tuple[str, str], str]) -> Iterator[PoMessage]:
    if not any(drafted.values()):
        return
    for text in unit.texts:
        for pair in text.segments:
            words = drafted.get(pair.message_key, "")
            # A section becomes current only with all its messages. Of a translation that was never
            # accepted, nothing says that the others are.
            if unit.recorded is not None and not pair.is_changed:
                words = words or pair.translation
            if words and pair.source.is_message:
                base = Base.of(pair.translation, text.layout_mark)
                yield PoMessage(pair.context, pair.source.text, words, False, base, line=0)
