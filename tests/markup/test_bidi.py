"""Which runs get isolated. The theme's tests check the result by glyph positions."""

import pytest

from coursegen.markup.bidi import isolate_html


def marked(text, direction="rtl", signs=True, arithmetic="rtl"):
    html = isolate_html(text, direction, signs, arithmetic)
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
        "عند ⟦-918⟧ و ⟦+508⟧ و⟦-3⟧ ⟦(-1)⟧",
        "من 25–35 أو 25 × 5 = 125 أو 3-4",
        "ב-5 ו-Python ב-⟦.NET⟧",
        "لـ⟦.NET⟧ فقط",
        "GridSearchCV يجرّب القيم مع Random Forest.",
        "استخدم ⟦Ridge⟧، Lasso أو غيرهما",
        "استخدم ⟦Ridge⟧. Lasso أفضل",
        "انتهى ⟦GridSearchCV⟧. 25 تركيبة",
        "مع ⟦Ridge⟧ (5 طيات) و(انظر Lasso)",
        "شغّل ⟦--strict⟧ في ⟦/usr/bin/⟧ مع ⟦@user⟧",
        'اكتب ⟦print "hi"⟧ أو ⟦"mean"⟧ هنا',
        "قال: This is one. It has two sentences. ثم سكت",
        "النوع ⟦List&lt;T&gt;⟧ عام",
        "رسم ⟦3D⟧ بحجم ⟦5 GB⟧",
        "عند ⟦25°C⟧ و ⟦10^-3⟧ و ⟦1 000 000⟧ في ⟦[-1, 1]⟧",
        'اطبع ⟦"hello world!"⟧ هنا',
        "1. Python و 2- Java ثم الفصل 3 - HTML في عام 2020 Google",
        "بنسبة 50% أو (5) أو 3:30 أو ⟦-3⟧ + 5",
        "العمر &gt;= 18 و CPU/المعالج -مثل Python- هنا",
        "النتيجة: NEGATIVE: 0.04, POSITIVE: 0.96",
        "مع ⟦Ridge⟧: 25 تركيبة",
        "بسته ⟦(Package)⟧ Python است",
        'قال "نعم" Python "لا" وانتهى',
    ],
)
def test_right_to_left_text(expected):
    typed = expected.replace("⟦", "").replace("⟧", "").replace("&lt;", "<").replace("&gt;", ">")
    assert marked(typed) == expected


@pytest.mark.parametrize(
    "expected", ["המספרים 1, 2, 3 ו-⟦10 - 3⟧.", "س + 3 = 7 و 5 + 2س است", "מחיר = ⟦3 + 4⟧ שקלים"]
)
def test_the_sentence_keeps_its_own_lists_and_operands(expected):
    assert marked(expected.replace("⟦", "").replace("⟧", ""), arithmetic="ltr") == expected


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
        ("שלום `a`, `b` וגם [1](#top), [2](#top) סוף", []),
        ("شغّل `pip` install ثم **3** + x = 10<sup>2</sup>.", ["pip install", "3 + x = 102"]),
    ],
)
def test_an_expression_across_elements_is_isolated_whole(render, markdown, joined):
    assert [run.text for run in render(markdown, "ar").body.select("bdi[dir=ltr]")] == joined


def test_a_wholly_latin_line_keeps_its_punctuation(render):
    assert (
        render("Hello, *world*!", "ar").html == '<p><bdi dir="ltr">Hello, <em>world</em>!</bdi></p>'
    )
