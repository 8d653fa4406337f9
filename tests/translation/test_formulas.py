"""Formulas are no messages, and a message keeps those that it has."""

import pytest

from coursegen.content.directive import directives_of
from coursegen.translation.segmenting.markdown import segment_markdown
from coursegen.translation.survival import message_fault

LESSON = r"""The area is \(\pi r^2\).

\[
\sin x
\]

\begin{align} a \end{align}

- \(\cos x\) $`\tan x`$

```math
\log x
```

| Name | Value |
|---|---|
| Given $P(A|B)$ | $|x|$ |
"""


def test_only_words_are_offered_and_a_cell_keeps_its_bars(i18n):
    i18n.site.lesson("en/a.md", LESSON)
    i18n.site.lesson("bg/other.md")
    messages = {r"The area is \(\pi r^2\).", "Name", "Value", "Given $P(A|B)$"}
    assert set(i18n.export("bg")) - {"Title", "Text."} == messages
    i18n.fill(lambda message: f"Б {message.id}")
    i18n.succeed("import", "work.po")
    assert i18n.site.problems() == []
    english, bulgarian = (i18n.site.page(f"{lang}/a").select("math") for lang in ("en", "bg"))
    assert len(english) == 8
    assert english == bulgarian


def test_a_displayed_formula_keeps_its_place_in_a_lock():
    assert segment_markdown(LESSON, directives_of(())).shape == "ppplxcccc"


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        (r"Б $v_\text{ср}^2$ по \eqref{a}", ""),
        (r"Б \(v_\text{mean}^3\) по \eqref{a}", "has lost the formula"),
        (r"Б (v_\text{mean}^2) по \eqref{a}", "has lost the formula"),
        (r"Б \(v_\text{mean}^2\) по \eqref{б}", "has lost the formula"),
    ],
)
def test_a_translation_may_change_only_a_formulas_words(translation, fault):
    [source] = segment_markdown(
        r"It is \(v_\text{mean}^2\) by \eqref{a}", directives_of(())
    ).segments
    assert message_fault(source, translation, {}).partition(" '")[0] == fault
