"""A translation's own words may not change what is right."""

import pytest


def matching(rights):
    pairs = [{"left": left, "right": right} for left, right in zip("ABCD", rights, strict=True)]
    return [{"q": "?", "pairs": pairs}]


@pytest.mark.parametrize(
    ("rights", "menu"),
    [
        (["acide", "base", "acide", "neutre"], {"acide", "base", "neutre"}),
        (["acide", "base", "aigre", "neutre"], {"acid", "alkali", "neutral"}),
        (["acide", "base", "acide", "base"], {"acid", "alkali", "neutral"}),
    ],
)
def test_pairs_share_right_sides_as_in_the_source_or_the_source_is_shown(site, rights, menu):
    site.lesson("en/a.md", quiz=matching(["acid", "alkali", "acid", "neutral"]))
    site.lesson("fr/a.md", "Texte.", quiz=matching(rights))
    assert [each.code for each in site.problems()] == ["translation-mismatch"] * ("acid" in menu)
    options = site.page("fr/a").select_one("select").select("option")[1:]
    assert {option.text for option in options} == menu


@pytest.mark.parametrize(
    ("number", "gap", "is_shown"),
    [
        ("100", "10", False),
        ("0.5", "5", False),
        ("-4", "4", False),
        ("100", "١٠٠", True),
        ("100", "مئة", True),
        ("1,500.5", "١٬٥٠٠٫٥", True),
    ],
)
def test_another_number_in_a_gap_brings_in_the_source(site, number, gap, is_shown):
    site.lesson("en/a.md", quiz=[{"cloze": "It boils at {{" + number + "}}."}])
    site.lesson("ar/a.md", "نص.", quiz=[{"cloze": "يغلي عند {{" + gap + "}}."}])
    assert [each.code for each in site.problems()] == ["translation-mismatch"] * (not is_shown)
    assert ("يغلي" in site.page("ar/a").select_one("[data-question]").text) == is_shown
