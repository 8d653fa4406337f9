"""The commands that the converter lacks, or sets in a way that some browser cannot draw."""

import re

from coursegen.markup.tex import colours, tables, words
from coursegen.markup.tex.chemistry import chemistry
from coursegen.markup.tex.draft import Command, Draft, element, option_text
from coursegen.markup.tex.lengths import LENGTH, css_length
from coursegen.markup.tex.reading import SPACE, Reader, TexError, parse, spelt
from coursegen.markup.tex.units import quantity

_SIZES = {
    r"\tiny": 50,
    r"\scriptsize": 70,
    r"\footnotesize": 80,
    r"\small": 90,
    r"\normalsize": 100,
    r"\large": 120,
    r"\Large": 144,
    r"\LARGE": 173,
    r"\huge": 207,
    r"\Huge": 249,
}
# The theme's styles draw these, since MathML Core has no element for them.
_DRAWN = {
    r"\boxed": "math-box",
    r"\overline": "math-overline",
    r"\underline": "math-underline",
}
_STRIKES = {
    r"\cancel": "updiagonalstrike",
    r"\bcancel": "downdiagonalstrike",
    r"\xcancel": "updiagonalstrike downdiagonalstrike",
    r"\sout": "horizontalstrike",
}
_OVERLAPS = {"llap": "math-lap-left", "clap": "math-lap-centre", "rlap": ""}
_EQUILIBRIA = {r"\xrightequilibrium": "⥂", r"\xleftequilibrium": "⥄"}
_SMASHED = {"": ("height", "depth"), "t": ("height",), "b": ("depth",)}


def other_token(draft: Draft, token: str, reader: Reader) -> str:
    """Any token that is not in `COMMANDS`."""
    if words.starts_word(token):
        return words.bare_words(draft, token, reader)
    if words.is_native_digit(token):
        return words.native_number(draft, token, reader)
    if token.startswith("\\"):
        return token + SPACE
    return token


def _chemistry(draft: Draft, command: str, reader: Reader) -> str:
    translate = chemistry if command == r"\ce" else quantity
    return draft.tex([parse(translate(spelt(reader.argument(command))))])


def _equilibrium(draft: Draft, command: str, reader: Reader) -> str:
    """One that lies to one side. The font has these as whole arrows only."""
    below = reader.option() or []
    above = reader.argument(command)
    arrow = draft.leaf(element("mi", {"mathsize": "140%"}, _EQUILIBRIA[command]))
    return rf"\mathrel{{\underset{draft.tex([below])}{{\overset{draft.tex([above])}{arrow}}}}}"


def _operator_name(draft: Draft, command: str, reader: Reader) -> str:
    """The converter keeps a name in one piece, in any script."""
    star = "*" if reader.takes("*") else ""
    return f"{command}{star}{{{reader.word(command)}}}"


def _operator(draft: Draft, command: str, reader: Reader) -> str:
    r"""`\mathop` takes its limits above and below in a displayed formula."""
    operator = reader.argument(command)
    reader.skip_spaces()
    has_limits = reader.takes(r"\limits") or (not reader.takes(r"\nolimits") and draft.is_block)
    reader.skip_spaces()
    while has_limits and reader.peek() in ("_", "^"):
        stack = r"\underset" if reader.next() == "_" else r"\overset"
        operator = [stack, reader.argument(command), operator]
        reader.skip_spaces()
    return command + draft.tex([operator])


def _bold(draft: Draft, command: str, reader: Reader) -> str:
    """Only Latin and Greek have bold letters of their own."""
    content = reader.argument(command)
    if any(isinstance(item, str) and words.starts_word(item) for item in content):
        return draft.inside(command + draft.tex([content]), "mrow", {"class": "math-bold"})
    reader.put_back([content] if len(content) != 1 else content)
    return f"{command} "


def _drawn(draft: Draft, command: str, reader: Reader) -> str:
    return draft.inside(draft.argument(command, reader), "mrow", {"class": _DRAWN[command]})


def _framed_text(draft: Draft, command: str, reader: Reader) -> str:
    return draft.tex([r"\boxed", [r"\text", reader.argument(command)]])


def _struck(draft: Draft, command: str, reader: Reader) -> str:
    content = draft.argument(command, reader)
    if command != r"\sout":
        # The line must reach past a small letter, or it is lost in the strokes of an x.
        content = rf"\vphantom{{(}}{content}"
    return draft.inside(content, "menclose", {"notation": _STRIKES[command]})


def _struck_to(draft: Draft, command: str, reader: Reader) -> str:
    value = reader.argument(command)
    return draft.tex([[r"\cancel", reader.argument(command)], "^", [r"\nearrow", value]])


def _sized(draft: Draft, command: str, reader: Reader) -> str:
    return draft.inside(draft.tex(reader.rest()), "mstyle", {"mathsize": f"{_SIZES[command]}%"})


def _space(draft: Draft, command: str, reader: Reader) -> str:
    reader.takes("*")
    reader.skip_spaces()
    found = reader.takes_pattern(LENGTH)
    typed = found[0] if found else reader.word(command)
    return rf"\hspace{{{css_length(typed)}}}"


def _rule(draft: Draft, command: str, reader: Reader) -> str:
    raised = css_length(option_text(reader) or "0em")
    size = {"width": css_length(reader.word(command)), "height": css_length(reader.word(command))}
    rule = draft.leaf(element("mspace", size | {"class": "math-rule"}))
    return draft.inside(rule, "mpadded", {"voffset": raised})


def _smashed(draft: Draft, command: str, reader: Reader) -> str:
    sides = _SMASHED.get(option_text(reader), _SMASHED[""])
    return draft.inside(draft.argument(command, reader), "mpadded", dict.fromkeys(sides, "0"))


def _overlapping(draft: Draft, command: str, reader: Reader) -> str:
    content = reader.argument(command)
    if not command.startswith(r"\math"):
        content = [r"\text", content]
    shifted = draft.inside(draft.tex(content), "mrow", {"class": _OVERLAPS[command[-4:]]})
    return draft.inside(shifted, "mpadded", {"width": "0"})


def _reference(draft: Draft, command: str, reader: Reader) -> str:
    """The label may come later in the lesson, so its number is put in when pages are made."""
    label = reader.word(command)
    reference = element("mtext", {"refers": label}, "({})" if command == r"\eqref" else "{}")
    return draft.leaf(reference)


def _negated(draft: Draft, command: str, reader: Reader) -> str:
    """The converter negates only some relations."""
    negated = reader.argument(command)
    if re.fullmatch(r"[a-zA-Z]|\\(?:implies|iff|impliedby|exists)", spelt(negated)):
        struck = draft.tex([r"\cancel", negated])
        return struck if len(spelt(negated)) == 1 else rf"\mathrel{struck}"
    reader.put_back(negated)
    return rf"{command} "


def _misplaced(draft: Draft, command: str, reader: Reader) -> str:
    raise TexError(f"'{command}' cannot be inside braces.")


COMMANDS: dict[str, Command] = {
    **dict.fromkeys(words.TEXT_STYLES, words.text),
    **dict.fromkeys(_DRAWN, _drawn),
    **dict.fromkeys(_STRIKES, _struck),
    **dict.fromkeys(_EQUILIBRIA, _equilibrium),
    **dict.fromkeys(_SIZES, _sized),
    **dict.fromkeys(
        (rf"\{kind}{name}" for kind in ("", "math") for name in _OVERLAPS), _overlapping
    ),
    **dict.fromkeys((r"\ce", r"\pu"), _chemistry),
    **dict.fromkeys((r"\color", r"\textcolor"), colours.coloured),
    **dict.fromkeys((r"\colorbox", r"\fcolorbox"), colours.colour_box),
    **dict.fromkeys((r"\eqref", r"\ref"), _reference),
    **dict.fromkeys((r"\hspace", r"\kern", r"\mkern", r"\hskip", r"\mskip", r"\mspace"), _space),
    **dict.fromkeys((r"\mathbf", r"\boldsymbol", r"\bm"), _bold),
    **dict.fromkeys((r"\tag", r"\label", "\\\\"), _misplaced),
    r"\begin": tables.environment,
    r"\cancelto": _struck_to,
    r"\fbox": _framed_text,
    r"\mathop": _operator,
    r"\not": _negated,
    r"\operatorname": _operator_name,
    r"\rule": _rule,
    r"\smash": _smashed,
    r"\verb": words.verbatim,
}
