"""What TeX becomes. `shape` spells MathML briefly, so that a case fits on a line."""

import random
import re
from pathlib import Path

import pytest

from coursegen.markup.tex.commands import COMMANDS
from coursegen.markup.tex.reading import TexError
from coursegen.markup.tex.typesetting import Typesetter

FORMULAS = Path(__file__).with_name("formulas.txt").read_text("utf-8").splitlines()
SPELLINGS = {
    "msub": "{0}_({1})",
    "msup": "{0}^({1})",
    "msubsup": "{0}_({1})^({2})",
    "mfrac": "({0})/({1})",
    "mover": "{0}[{1}]",
    "munder": "{0}[][{1}]",
    "munderover": "{0}[{2}][{1}]",
    "mmultiscripts": "^({3})_({2})",
    "mphantom": "",
}
JOINTS = {"mtable": ";", "mtr": "&"}


def shape(part):
    children = [shape(child) for child in part]
    if part.tag in SPELLINGS:
        return SPELLINGS[part.tag].format(*children)
    if part.tag == "mtext":
        return f"«{part.text}»".replace("\xa0", " ")
    return re.sub("[\u2061\u2063]", "", part.text or "") + JOINTS.get(part.tag, "").join(children)


def set_tex(tex, **macros):
    return Typesetter(macros).set(tex, is_block=True).math


@pytest.mark.parametrize("tex", FORMULAS)
def test_what_teachers_write_is_set_in_mathml_core(tex):
    math = set_tex(tex)
    assert "\\" not in shape(math)
    for part in math.iter():
        assert part.get("mathvariant", "normal") == "normal"
        assert not {"columnalign", "columnlines", "rowlines"} & part.attrib.keys()


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\mathbf{Ax} \boldsymbol\theta \mathbb{R}", "𝐀𝐱𝜽ℝ"),
        (r"\text{if $x>0$, 5\% na\"ive --}", "«if »x>0«, 5% naïve –»"),
        (r"\begin{split}a&=b\\&=c\\\end{split}", "a&=b;&=c"),
        (r"a &= b \\[2ex] [c] &= d", "a&=b;[c]&=d"),
        (r"a \\ b", "a;b"),
        (r"\begin{aligned}[t] a \\[x] \end{aligned}", "a;[x]"),
        (r"\begin{pmatrix*}[r] 1 & \begin{matrix}2\\3\end{matrix} \end{pmatrix*}", "(1&2;3)"),
        (r"\sum_{\substack{i\\j}} \mathop{\mathrm{argmin}}_x", "∑[][i;j]argmin[][x]"),
        ("50% + x % y", "50%+x%y"),
        ("50% + x % a comment\n+ y", "50%+x+y"),
        (r"\newcommand{\R}[2][n]{#2^#1} \R{a} \R[m]{b}", "a^(n)b^(m)"),
        (r"\def\sq#1{#1^2} \let\s\sq \s{x} \DeclareMathOperator*{\am}{am} \am_y", "x^(2)am[][y]"),
        (r"v_{متوسط} + v_{מהירות} + v_{औसत}", "v_(«متوسط»)+v_(«מהירות»)+v_(«औसत»)"),
        (r"السرعة المتوسطة = ٣٫٥ \operatorname{جا} x", "«السرعة المتوسطة»=٣٫٥«جا»x"),
        (r"\text{slot0} \boxed{x}", "«slot0»x"),
        (r"\ce{2H2 + O2 -> 2H2O}", "2H_(2)+O_(2)→[][]2H_(2)O"),
        (r"\ce{H2+Cl2->2HCl}", "H_(2)+Cl_(2)→[][]2HCl"),
        (r"\ce{SO4^2- + NH4+ + e-}", "SO_(4)^(2−)+NH_(4)^(+)+e^(−)"),
        (r"\ce{Na+(aq) + Cl-(aq)}", "Na^(+)(aq)+Cl^(−)(aq)"),
        (r"\ce{[Cu(NH3)4]^2+}", "[Cu(NH_(3))_(4)]^(2+)"),
        (r"\ce{I3^- + NO3- + C6H13+}", "I_(3)^(−)+NO_(3)^(−)+C_(6)H_(13)^(+)"),
        (r"\ce{H2+O2->X2->Y}", "H_(2)+O_(2)→[][]X_(2)→[][]Y"),
        (r"\ce{CuSO4.5H2O}", "CuSO_(4)⋅5H_(2)O"),
        (r"\ce{1/2O2 + 0.5 N2}", "(1)/(2)O_(2)+0.5N_(2)"),
        (r"\ce{^{14}_{6}C -> ^14_7N + ^0_-1e}", "^(14)_(6)C→[][]^(14)_(7)N+^(0)_(−1)e"),
        (r"\ce{CH3-CH=CH-C#N}", "CH_(3)−CH=CH−C≡N"),
        (r"\ce{C_nH_{2n+2}}", "C_(n)H_(2n+2)"),
        (r"\ce{A <=>[\Delta][{cat.}] B v + C ^}", "A⇌[Δ][«cat.»]B↓+C↑"),
        (r"\ce{A ->[تحليل كهربائي] B}", "A→[«تحليل كهربائي»][]B"),
        (r"\ce{A &-> B \\ C &<=>> D}", "A&→[][]B;C&⥂[][][]D"),
        (r"\pu{9.8 m/s^2}", "9.8m/s^(2)"),
        (r"\pu{-6.02E23 mol-1}", "−6.02×10^(23)mol^(−1)"),
        (r"\pu{1,5 kg*m2 s^{-2}}", "1,5kg⋅m^(2)s^(−2)"),
        (r"\pu{4.18 J//g.K}", "4.18(J)/(g⋅K)"),
        (r"\pu{25 ^\circ C} \pu{10^-3 \mu m}", "25°C10^(−3)μm"),
    ],
)
def test_the_meaning_is_kept(tex, expected):
    assert shape(set_tex(tex)) == expected


def test_words_run_their_own_way_around_a_formula():
    [row] = set_tex(r"\text{إذا كان $x>0$ فقط}")
    assert row.get("dir") == "rtl"
    assert [child.get("dir") for child in row[0]] == ["rtl", "ltr", "rtl"]


@pytest.mark.parametrize(
    ("tex", "reason"),
    [
        (r"\frak{a}{b} + \fraction{1}{2}", r"Unknown command '\\fraction'"),
        (r"\frac{1}{2", "never closed"),
        (r"\begin{matrix} a \end{cases}", "ended as 'cases'"),
        (r"\begin{CD} a \end{CD}", "Unknown environment 'CD'"),
        (r"a \tag{1} \\ b \tag{2}", "two tags"),
        (r"\ce{H2O @ 5}", "does not know '@ 5'"),
        (r"\ce{Ca2+}", r"'Ca\^2\+' .* 'Ca2\^\+'"),
        (r"\ce{2Fe3+(aq) + O2-}", r"'2Fe\^3\+'"),
        (r"\ce{SO42-}", r"'SO4\^2-'"),
        (r"\ce{[Fe(CN)6]4- + K+}", r"6\]\^4-'"),
        (r"\pu{3 m?}", r"does not know '\?'"),
        (r"\color{red;position:fixed} x", "Unknown colour"),
        (r"\rule{900em}{900em}", "too great"),
        (r"\href{javascript:alert(1)}{x}", "Unknown command"),
        (r"\def\a{\a\a} \a", "without end"),
        (r"\def\a#1{#1#1#1#1} " + r"\a{" * 12 + "x" + "}" * 12, "without end"),
        (r"\def\a#1{#1#1#1#1#1#1} \a{" + r"\sqrt" * 1000 + "} x", "commands"),
        (r"\broken", r"macro '\\broken' is faulty"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_set_is_refused_with_the_reason(tex, reason):
    with pytest.raises(TexError, match=reason):
        set_tex(tex, broken="{")


def test_any_jumble_is_set_or_refused():
    rng = random.Random(1)
    pieces = [
        *COMMANDS,
        *[
            r"{",
            r"}",
            r"{}",
            r"[",
            r"]",
            r"&",
            r"x",
            r"2",
            r"^",
            r"_",
            r"->",
            r"$",
            r"#1",
            r"س",
            r"{1em}",
            r"\frac",
            r"\def",
            r"\a",
        ],
    ]
    pieces += ["{x}"] * 30
    set_well = 0
    for _ in range(1000):
        try:
            math = set_tex("".join(rng.choices(pieces, k=rng.randint(1, 6))))
        except TexError:
            continue
        assert "slot" not in shape(math)
        set_well += 1
    assert set_well > 100
