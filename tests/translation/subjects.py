"""Questions and exercises of every kind, each of which knows in words what is right.

A subject numbered 101 has the words n101a, n101b and n101c. Translating turns each n into б.
"""

import json
import re
from dataclasses import dataclass

QUESTIONS = ["choice", "marked", "typed", "number", "matching", "cloze", "steps"]
EXERCISES = ["pick", "order", "spot-bug", "fill"]
WORDS = {"q", "prompt", "options", "text", "why", "accept", "pairs", "left", "right", "cloze"}
WORDS |= {"steps", "unit", "optionText", "itemText", "x", "y", "z", "id"}


def translated(text):
    return re.sub(r"\bn(?=\d{3})", "б", text)


def words_in(value):
    return re.findall(r"[nб](\d{3}[abc])", repr(value))


@dataclass
class Subject:
    number: int
    kind: str
    truth: list  # the letters: the right one first, or all in the right order
    layout: list  # the letters, in the order in which the author lists options
    revision: int = 0

    def record(self, has_id):
        asked = f"n{self.number} asks, take {self.revision}"
        record = {"q": asked, "why": f"n{self.number} explains"}
        if self.kind in EXERCISES:
            record = {"prompt": asked}
        if has_id:
            record["id"] = f"i{self.number}"
        return record | self._own_fields()

    def _own_fields(self):
        listed = [f"n{self.number}{letter}" for letter in self.layout]
        ordered = [f"n{self.number}{letter}" for letter in self.truth]
        right = listed.index(ordered[0])
        by_id = dict(zip("xyz", listed, strict=True))
        marked = [{"text": text} for text in listed]
        marked[right]["correct"] = True
        pairs = [
            {"left": f"n{self.number} place {ordered.index(text)}", "right": text}
            for text in listed
        ]
        code = "# one line\n" + "".join(f"{text} = 1\n" for text in listed)
        return {
            "choice": {"options": listed, "answer": right},
            "marked": {"options": marked},
            "typed": {"accept": ordered[:1]},
            "number": {"number": self._amount(), "unit": f"n{self.number} units"},
            "matching": {"pairs": pairs},
            "cloze": {"cloze": f"n{self.number} is {{{{{ordered[0]}}}}}"},
            "steps": {"steps": ordered},
            "pick": {
                "kind": "choice",
                "options": list("xyz"),
                "optionText": by_id,
                "correct": ["xyz"[right]],
            },
            "order": {
                "kind": "order",
                "items": ["xyz"[listed.index(text)] for text in ordered],
                "itemText": by_id,
            },
            "spot-bug": {
                "kind": "spot-bug",
                "language": "python",
                "code": code,
                "bugLines": [right + 2],
            },
            "fill": {"kind": "fill", "template": "{{0}}", "blanks": [{"answers": ordered[:1]}]},
        }[self.kind]

    def _amount(self):
        return self.number + "abc".index(self.truth[0]) * 100

    def is_right(self, shown):
        """Whether a compiled question or exercise has this subject's key."""
        right = [f"{self.number}{letter}" for letter in self.truth]
        if self.kind in ("choice", "marked", "pick"):
            return words_in([shown.options[index].text for index in shown.answer]) == right[:1]
        if self.kind == "spot-bug":
            return words_in([shown.lines[line - 1] for line in shown.bug_lines]) == right[:1]
        if self.kind == "number":
            return shown.box.accept == [str(self._amount())]
        if self.kind == "matching":
            pairs = sorted(shown.pairs, key=lambda pair: re.search(r"place \d", pair.left)[0])
            return words_in([pair.right.text for pair in pairs]) == right
        if self.kind in ("steps", "order"):
            return list(dict.fromkeys(words_in(shown.steps))) == right
        return set(words_in(shown)) == {right[0]}


def typed_translation(record, has_id, is_whole):
    """What a translator types: only words, unless it is a whole copy."""
    typed = _translated_words(record, is_whole)
    if "code" in record:
        typed["code"] = record["code"].replace("# one line", "# два\n# реда")
    if "bugLines" in typed:
        typed["bugLines"] = [line + 1 for line in record["bugLines"]]
    if record.get("kind") == "choice" and not is_whole:
        del typed["options"]
    if not has_id:
        typed.pop("id", None)
    return typed


def move_texts(record, chance, only_options):
    """Shuffles the texts that a translation's key points at."""
    chance.shuffle(record.get("options", []) if "kind" not in record else [])
    if only_options:
        return
    chance.shuffle(record.get("steps", []))
    for texts in (record.get("optionText", {}), record.get("itemText", {})):
        texts.update(zip(texts, chance.sample(list(texts.values()), len(texts)), strict=True))
    pairs = record.get("pairs", [])
    if all("right" in pair for pair in pairs):
        rights = chance.sample([pair["right"] for pair in pairs], len(pairs))
        for pair, right in zip(pairs, rights, strict=True):
            pair["right"] = right


def reword(record):
    """Each of its translated texts, but for code."""
    worded = {key: value for key, value in record.items() if key != "code"}
    return json.loads(
        re.sub(r"(б\d{3}(?:[abc]| asks| is))", r"\1·", json.dumps(worded, ensure_ascii=False))
    )


def _translated_words(value, is_whole):
    if isinstance(value, str):
        return translated(value)
    if isinstance(value, list):
        return [_translated_words(item, is_whole) for item in value]
    words = {key: _translated_words(value[key], is_whole) for key in value if key in WORDS}
    if is_whole:
        return value | words
    return words
