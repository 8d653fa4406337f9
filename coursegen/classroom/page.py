"""The report as one HTML file."""

from datetime import date
from functools import partial
from itertools import groupby

from babel.dates import format_date
from markupsafe import Markup

from coursegen.classroom.results import Results, Row
from coursegen.classroom.wording import Wording
from coursegen.model.compiled import Text
from coursegen.model.site import Language
from coursegen.render.label import make_label
from coursegen.render.strings import Strings
from coursegen.render.templates import make_environment
from coursegen.render.theme import Theme

_MISSES_SHOWN = 20


def page(
    courses: list[Results], skipped: list[str], words: Wording, language: Language, theme: Theme
) -> bytes:
    """`skipped` has the names of the files that could not be read."""
    template = make_environment(theme, "").get_template("report.html")
    strings = words.strings
    html = template.render(
        courses=courses,
        skipped=skipped,
        words=words,
        lang=language,
        number=strings.number,
        label=partial(_label, language),
        day=partial(_day, strings),
        finished_ranges=partial(_finished_ranges, strings),
        misses_shown=_MISSES_SHOWN,
    )
    return html.encode()


def _label(reader: Language, text: Text) -> Markup:
    if not text.lang:
        return Markup("<bdi>{}</bdi>").format(text.text)
    return make_label(text, reader, {reader.code: reader}).html


def _day(strings: Strings, day: date) -> str:
    return strings.own_digits(format_date(day, "long", strings.locale))


def _finished_ranges(strings: Strings, row: Row) -> list[str]:
    """The numbers of the finished lessons, as in `1–3` and `5`."""
    ranges = []
    for is_finished, run in groupby(enumerate(row.lessons, 1), lambda item: item[1].is_finished):
        numbers = [number for number, _ in run]
        if is_finished:
            ranges.append("–".join(map(strings.number, sorted({numbers[0], numbers[-1]}))))
    return ranges
