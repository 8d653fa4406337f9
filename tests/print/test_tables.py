"""A wide table fits the paper with its numbers whole."""

import pytest

SPLIT_OR_CUT = """cells => cells.filter(cell => {
  const range = new Range();
  range.selectNodeContents(cell);
  const { left, right } = cell.getBoundingClientRect();
  const isSplit = /^[\\d,.]+$/.test(cell.textContent) && range.getClientRects().length > 1;
  return isSplit || left < 0 || right > innerWidth;
}).map(cell => cell.textContent)"""


def table(cells):
    rows = [["Measurement"] * len(cells), ["---"] * len(cells), cells]
    return "".join(f"|{'|'.join(row)}|\n" for row in rows) + "\n"


@pytest.mark.parametrize("lang", ["en", "ar"])
def test_numbers_stay_whole_on_paper(site, host, new_page, lang):
    body = table(["1,234,567.89"] * 9) + ":::note\n" + table(["20240131"] * 15) + ":::\n\n"
    body += table(["123456.78", "`" + "long/path" * 20 + "`", "这是一个很长的句子" * 9])
    site.lesson(f"{lang}/a.md", body)
    assert site.problems() == []
    page = new_page(viewport={"width": 658, "height": 900})  # A4 within its margins
    page.goto(f"{host(site.output)}{lang}/c/-/print/")
    page.emulate_media(media="print")
    assert page.eval_on_selector_all("td", SPLIT_OR_CUT) == []
    last = page.locator("table").last.evaluate("table => getComputedStyle(table).fontSize")
    assert float(last.removesuffix("px")) > 12
