"""The theme against MDN's compatibility data, for the oldest browsers that it supports."""

import pytest
from engines.css_features import too_new_in_css
from engines.script_features import too_new_in_scripts

from coursegen.render.lowering import lowered

pytestmark = pytest.mark.npm

# A browser that lacks one of these ignores it, and the page loses only polish.
POLISH = {
    # On paper
    "css.at-rules.page",
    "css.properties.size",
    "css.properties.break-after.avoid",
    "css.properties.print-color-adjust.exact",
    # Opening what is folded, on paper or without script
    "css.selectors.details-content",
    "css.properties.content-visibility",
    # For a mouse, or Windows' contrast themes, which iOS lacks
    "css.properties.cursor.default",
    "css.properties.cursor.pointer",
    "css.properties.resize",
    "css.properties.forced-color-adjust",
    # Scrolling
    "css.properties.overflow-anchor",
    "css.properties.overscroll-behavior",
    "css.properties.scrollbar-width",
    # Typography
    "css.properties.font-family.math",
    "css.properties.text-autospace",
    "css.properties.text-size-adjust",
    "css.properties.text-wrap",
    "css.properties.word-break.auto-phrase",
}
# Features that a script tests for, or can do without.
GUARDED = {
    ("search/unspaced.js", "javascript.builtins.Intl.Segmenter"),
}


def test_styles_need_nothing_newer(elements):
    sheets = list(elements.glob("-/theme/*/*.css"))
    assert len(sheets) > 3
    found = {key for sheet in sheets for key in too_new_in_css(sheet.read_text("utf-8"))}
    assert found - POLISH == set()


def test_scripts_need_nothing_newer(elements):
    (folder,) = elements.glob("-/theme/*/js")
    paths = list(folder.rglob("*.js"))
    found = too_new_in_scripts([path.read_text("utf-8") for path in paths])
    uses = {
        (path.relative_to(folder).as_posix(), key)
        for path, keys in zip(paths, found, strict=True)
        for key in keys
    }
    assert uses == GUARDED


@pytest.mark.parametrize(
    ("css", "feature"),
    [
        ("a:has(b) { color: red }", "selectors.has"),
        ("a { b:dir(rtl) { color: red } }", "selectors.dir"),
        ("@layer x { a { --b: color-mix(in srgb, var(--c), red) } }", "types.color.color-mix"),
        ("a { height: calc(1px + 2lh) }", "types.length.lh"),
        ("a { height: 5dvh }", "types.length.viewport_percentage_units_dynamic"),
        ("a { rotate: 5deg }", "properties.rotate"),
        ("a { grid-template-rows: subgrid }", "properties.grid-template-rows.subgrid"),
        ("@container (min-width: 1px) { a { color: red } }", "at-rules.container"),
        ("@media (hover) or (color) { a { color: red } }", "at-rules.media.or_syntax"),
    ],
)
def test_newer_css_is_found_unless_it_is_guarded(css, feature):
    assert too_new_in_css(lowered(css, "a.css")) == {f"css.{feature}"}
    assert too_new_in_css(lowered(f"@supports (new: thing) {{ {css} }}", "a.css")) == set()


def test_newer_javascript_is_found():
    samples = {
        "await a": "top_level",
        "/(?<=a)b/": "lookbehind_assertion",
        "new RegExp(`(?<!a)${b}`)": "lookbehind_assertion",
        "/a/v": "unicodeSets",
        "class A { static {} }": "initialization_blocks",
        "Response.json(a)": "json_static",
        "AbortSignal.timeout(1)": "timeout_static",
        "Object.groupBy(a, b)": "groupBy",
        "new Intl.Segmenter()": "Segmenter",
        "new CompressionStream('gzip')": "CompressionStream",
        "requestIdleCallback(a)": "requestIdleCallback",
        "a.toSorted()": "toSorted",
        "a.union(b)": "union",
        "a.values().map(b)": "map",
        "a.role = 'img'": "role",
        "make({ ariaLabel: 'a' })": "ariaLabel",
        "a.showPopover()": "showPopover",
        "a.matches(':has(b)')": "has",
    }
    old = "async () => (await a.json()).at(-1).findLast(Object.values(b).map(c))"
    *found, in_old = too_new_in_scripts([*samples, old])
    names = [{key.rpartition(".")[2] for key in keys} for keys in found]
    assert names == [{name} for name in samples.values()]
    assert in_old == set()


@pytest.mark.parametrize(
    ("typed", "published"),
    [
        ("(width < 40rem)", "(max-width:39.998rem)"),
        ("screen and (height > 600px)", "screen and (min-height:600.02px)"),
        ("(.5em < width < 40em), print", "(min-width:0.502em) and (max-width:39.998em),print"),
    ],
)
def test_a_strict_range_is_spelt_for_the_oldest_browsers(typed, published):
    assert (
        lowered(f"@media {typed} {{ a {{ top: 0 }} }}", "a") == f"@media {published}{{a{{top:0}}}}"
    )
