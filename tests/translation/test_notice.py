from harness import axe_violations, png, snapshot

from coursegen.content.unit import UnitCompiler


def notice(site, path="bg/tea"):
    assert site.build().ok
    found = site.page(path).select_one("[data-notice=outdated]")
    return (
        found
        and [
            (link["href"].removeprefix("../../../en/c/tea/"), link.text)
            for link in found.select("a")
        ][1:]
    )


def test_the_notice_comes_and_goes_in_incremental_builds(tea, tmp_path):
    assert notice(tea.site) is None
    tea.edit("en/tea.md", "spoon", "pinch")
    assert notice(tea.site) == [("#leaves", "Листа")]
    assert notice(tea.site, "en/tea") is None
    tea.site.build(output=tmp_path / "clean", cache=False)
    assert snapshot(tea.site.output / "bg") == snapshot(tmp_path / "clean/bg")
    tea.succeed("accept", "tea")
    assert notice(tea.site) is None
    tea.edit("en/tea.md", "Finish it.", "End it.")
    assert notice(tea.site) == []
    (tea.site.root / "courses/c/translations.lock").unlink()
    assert notice(tea.site) is None


def test_a_new_section_is_named_in_the_sources_language(tea):
    tea.edit(
        "en/tea.md",
        "## Leaves",
        "## `Cups` *first*\n\n:::tip\n### Inside\nWarm them.\n:::\n\n## Leaves",
    )
    assert notice(tea.site) == [("#cups-first", "Cups first")]
    assert (
        tea.site.page("bg/tea").select_one("[data-notice=outdated] [lang=en]").text == "Cups first"
    )


def test_a_changed_figure_brings_the_notice(tea):
    tea.edit("en/tea.md", "## Leaves\n", "## Leaves\n\n![A leaf](leaf.png)\n")
    tea.site.write("courses/c/assets/leaf.png", png("green"))
    tea.succeed("accept", "tea")
    assert notice(tea.site) is None
    tea.site.write("courses/c/assets/leaf.png", png("brown"))
    assert notice(tea.site) == [("#leaves", "Листа")]


def test_accepting_one_lesson_compiles_no_other(i18n, monkeypatch):
    for path in ("en/a.md", "en/b.md", "bg/a.md", "bg/b.md"):
        i18n.site.lesson(path)
    i18n.site.build()
    compiled, real = [], UnitCompiler.compile
    monkeypatch.setattr(
        UnitCompiler, "compile", lambda self: compiled.append(self._unit.id) or real(self)
    )
    i18n.succeed("accept", "b")
    assert i18n.site.build(jobs=1).written == 0 and compiled == ["b"]


def test_a_reader_follows_the_notice_to_the_section(tea, page, host):
    tea.edit("en/tea.md", "spoon", "pinch")
    tea.site.build()
    page.goto(host(tea.site.output) + "bg/c/tea/")
    assert axe_violations(page) == []
    page.locator("[data-notice=outdated]").get_by_text("Листа").click()
    page.wait_for_url("**/en/c/tea/#leaves")
    assert page.locator(":target").inner_text().startswith("Leaves")


def test_a_renamed_lesson_stays_outdated_under_its_alias(tea):
    tea.edit("en/tea.md", "spoon", "pinch")
    tea.edit("en/tea.md", "title: Tea", "title: Tea\naliases: [tea]")
    for lang in ("en", "bg"):
        (tea.site.root / f"courses/c/{lang}/tea.md").rename(
            tea.site.root / f"courses/c/{lang}/chai.md"
        )
        tea.site.lesson(f"{lang}/other.md")
    assert notice(tea.site, "bg/chai") == [("../../../en/c/chai/#leaves", "Листа")]
    tea.succeed("accept", "other")
    assert tea.states()["bg/chai"] == [("section:Leaves", "changed")]
    assert '"lesson":"tea"' not in tea.read("translations.lock")
