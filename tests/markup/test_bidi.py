"""Which runs get isolated. The theme's tests check the result by glyph positions."""

import pytest

from coursegen.markup.bidi import isolate_html


def marked(text, direction="rtl", signs=True):
    html = isolate_html(text, direction, signs)
    return (
        html.replace('<bdi dir="ltr">', "⟦").replace('<bdi dir="rtl">', "⟦").replace("</bdi>", "⟧")
    )


@pytest.mark.parametrize(
    "expected",
    [
        "تعلّم ⟦C++⟧ و ⟦C#⟧ و ⟦.NET⟧ ثم ⟦best_params_⟧ اليوم",
        "تعلّم ⟦Visual C++⟧.",
        "استدعِ ⟦model.fit(X, y)⟧ ثم ⟦a[0]⟧، و⟦.NET⟧ و⟦__init__⟧!",
        "وزن ⟦-0.5⟧ است و ⟦-۰٫۵⟧",
        "عند ⟦-918⟧ و ⟦+508⟧ و⟦-3⟧ (⟦-1⟧)",
        "من 25–35 أو 25 × 5 = 125 أو 3-4",
        "ב-5 ו-Python ב-⟦.NET⟧",
        "لـ⟦.NET⟧ فقط",
        "GridSearchCV يجرّب القيم مع Random Forest.",
        "استخدم ⟦Ridge⟧، Lasso أو غيرهما",
        "استخدم ⟦Ridge⟧. Lasso أفضل",
        "انتهى ⟦GridSearchCV⟧. 25 تركيبة",
        "مع ⟦Ridge⟧ (5 طيات) و(انظر Lasso)",
        "شغّل ⟦--strict⟧ في ⟦/usr/bin/⟧ مع ⟦@user⟧",
        'اكتب ⟦print "hi"⟧ أو "mean" هنا',
        "قال: This is one. It has two sentences. ثم سكت",
        "النوع ⟦List&lt;T&gt;⟧ عام",
        "رسم ⟦3D⟧ بحجم 5 GB",
        "عند ⟦25°C⟧ و ⟦10^-3⟧ و ⟦1 000 000⟧ في ⟦[-1, 1]⟧",
        'اطبع "⟦hello world!⟧" هنا',
    ],
)
def test_right_to_left_text(expected):
    typed = expected.replace("⟦", "").replace("⟧", "").replace("&lt;", "<").replace("&gt;", ">")
    assert marked(typed) == expected


def test_signs_can_be_left_alone():
    assert marked("عند -918 و C++", signs=False) == "عند -918 و ⟦C++⟧"


def test_right_to_left_phrases_in_code_keep_their_order():
    assert marked('["أول اسم", "ثان"] 5', "ltr") == '["⟦أول اسم⟧", "⟦ثان⟧"] 5'


@pytest.mark.parametrize(
    ("markdown", "joined"),
    [
        ("اضغط <kbd>Ctrl</kbd>+<kbd>C</kbd>.", ["Ctrl+C"]),
        ("اكتب `x` = `y` ثم model.**fit**() هنا", ["x = y", "model.fit()"]),
        ("قارن `a`، `b` و`c`. `d` أيضًا", []),
    ],
)
def test_an_expression_across_elements_is_isolated_whole(render, markdown, joined):
    assert [run.text for run in render(markdown, "ar").body.select("bdi[dir=ltr]")] == joined


def test_a_wholly_latin_line_keeps_its_punctuation(render):
    assert (
        render("Hello, *world*!", "ar").html == '<p><bdi dir="ltr">Hello, <em>world</em>!</bdi></p>'
    )
