"""What a recipe makes is kept on its own, whatever happens to the lessons that show it."""

import shutil

import pytest

from coursegen.recipes import svg

FIGURE = '<svg xmlns="http://www.w3.org/2000/svg"><rect fill="{}" width="9" height="9" onclick="x"/></svg>'


@pytest.fixture
def made(monkeypatch):
    calls, make = [], svg.make
    monkeypatch.setattr(
        svg, "make", lambda source, **options: calls.append(source) or make(source, **options)
    )
    return calls


def test_a_product_is_made_once_and_again_only_when_its_source_changes(site, made):
    site.write("courses/c/assets/a.svg", FIGURE.format("red"))
    for path in ("en/a.md", "en/b.md", "ar/a.md"):
        site.lesson(path, "![A](a.svg)")
    assert len(site.problems()) == 3
    site.lesson("en/a.md", "Edited.\n\n![A](a.svg)")
    assert [item.line for item in site.problems() if item.path.endswith("en/a.md")] == [6]
    assert site.build(output=site.root / "elsewhere").ok
    assert len(made) == 1

    site.write("courses/c/assets/a.svg", FIGURE.format("blue"))
    assert site.build().ok
    [published] = site.output.glob("-/assets/*.svg")
    assert (len(made), 'fill="blue"' in published.read_text()) == (2, True)
    assert len(list((site.root / ".coursegen/assets").iterdir())) == 1


def test_a_damaged_product_is_made_again(site):
    site.write("courses/c/assets/a.svg", FIGURE.format("red"))
    site.lesson("en/a.md", "![A](a.svg)")
    assert site.build().ok
    [published] = site.output.glob("-/assets/*.svg")
    whole = published.read_bytes()
    [kept] = (site.root / ".coursegen/assets").iterdir()
    kept.write_bytes(kept.read_bytes().replace(b"red", b"bad"))
    shutil.rmtree(site.output)
    assert site.build().ok
    assert published.read_bytes() == whole
