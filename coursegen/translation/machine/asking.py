"""Gets one message's translation from the model, and checks it."""

import re
from collections import Counter

from coursegen.markup.writing_systems import WORDS_IN_A_NAME
from coursegen.translation.machine.chat import BadReply, Chat
from coursegen.translation.machine.masking import Masked
from coursegen.translation.machine.prompting import correcting_turns, opening_turns
from coursegen.translation.machine.selection import Need
from coursegen.translation.segmenting.segments import unwrapped
from coursegen.translation.survival import message_fault

TRIES = 3

_REASONING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_BLANK_LINE = re.compile(r"\n\s*\n")
_WORD = re.compile(r"[^\W\d]+")
# In bytes, which vary less between scripts than characters do.
_MOST_GROWTH = 6
_SPARE_LENGTH = 100


def translation_of(need: Need, glossary: dict[str, str], chat: Chat) -> str:
    """Raises `BadReply` with the last fault if no try brings a good one."""
    masked = Masked(need.pair.source.text)
    opening = opening_turns(need, masked, glossary)
    turns = opening
    fault = ""
    for _ in range(TRIES):
        try:
            reply = _REASONING.sub("", chat.ask(turns)).strip()
        except BadReply as bad:
            fault = str(bad)
            continue
        restored = masked.restored(reply)
        words = unwrapped(restored, need.pair.source.syntax)
        fault = (
            _prose_fault(need, masked, restored)
            or masked.fault(words)
            or _key_fault(need, words)
            or _import_fault(need, words)
        )
        if not fault:
            return words
        if reply:
            turns = opening + correcting_turns(reply, fault, masked)
    raise BadReply(fault)


def _prose_fault(need: Need, masked: Masked, reply: str) -> str:
    """The ways in which a model fails to translate at all."""
    source = need.pair.source.text
    if not need.pair.source._replace(text=reply).is_message:
        return "has no words"
    is_too_long = len(reply.encode()) > _MOST_GROWTH * len(source.encode()) + _SPARE_LENGTH
    if is_too_long or _BLANK_LINE.search(reply):
        return "holds more than the passage"
    # `pt-BR` may well agree with `pt`.
    languages = {
        lang.partition("-")[0] for lang in (need.unit.lang, need.unit.original.source.lang)
    }
    is_sentence = len(_WORD.findall(masked.text)) > WORDS_IN_A_NAME
    if _WORD.findall(reply) == _WORD.findall(source) and is_sentence and len(languages) > 1:
        return "is not translated"
    return ""


def _key_fault(need: Need, words: str) -> str:
    """With another number in a question or an option, its key would no longer fit."""
    if need.pair.part not in need.unit.keyed_parts:
        return ""
    if _digits(need.pair.source.text) - _digits(words):
        return "has changed a number"
    return ""


def _digits(text: str) -> Counter[int]:
    """Languages differ in their digits, in how they group them, and in the order of a date."""
    return Counter(map(int, re.findall(r"\d", text)))


def _import_fault(need: Need, words: str) -> str:
    fault = message_fault(need.pair.source, words, need.text.source.references)
    if fault:
        return fault
    if not need.text.keeps_shape(need.pair.number, words):
        return "would change the text's layout"
    return ""
