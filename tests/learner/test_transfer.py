import json
from pathlib import Path

import pytest
from harness import axe_violations
from learner.classroom import CODE, PREFIX, in_both_directions, numbers
from playwright.sync_api import expect

VERSION_1 = Path(__file__).with_name("export-v1.json").read_text("utf-8")


def import_file(learner, text):
    """Returns what the page says of it."""
    page = (
        learner.page
        if learner.page.url.endswith("/progress/")
        else learner.open("-/progress/").page
    )
    page.locator("[data-status]").evaluate("status => status.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        learner.button("import").click()
    chooser.value.set_files(
        {"name": "progress.json", "mimeType": "application/json", "buffer": text.encode()}
    )
    expect(page.locator("[data-status]")).not_to_be_empty()
    return page.locator("[data-status]").text_content()


def export_of(entries):
    return json.dumps({"format": "coursegen-progress", "version": 1, "entries": entries})


def entry(value, at):
    return {"version": 1, "at": at, "value": value}


@in_both_directions
def test_export_erase_and_import_restore_progress_and_code(learner):
    page = learner.page
    learner.finish("two")
    page.locator(CODE).fill("x = 'محفوظ'")
    page.wait_for_function("key => localStorage[key]?.includes('محفوظ')", arg=f"{PREFIX}code:c/two")
    before = learner.open("-/progress/").stored()
    assert axe_violations(page) == []
    with page.expect_download() as download:
        learner.button("export").click()

    page.once("dialog", lambda dialog: dialog.dismiss())
    learner.button("erase").click()
    assert learner.stored() == before
    page.once("dialog", lambda dialog: dialog.accept())
    learner.button("erase").click()
    assert learner.stored() == {}
    assert page.locator("progress").evaluate("bar => bar.value") == 0

    import_file(learner, download.value.path().read_text("utf-8"))
    assert learner.stored() == before
    assert page.locator("progress").evaluate("bar => bar.value") == 1
    expect(learner.open("c/two/").page.locator(CODE)).to_have_value("x = 'محفوظ'")


@pytest.mark.parametrize("source", ["file", "storage"])
def test_version_1_still_opens(learner, source):
    if source == "file":
        import_file(learner, VERSION_1)
    else:
        items = {
            PREFIX + key: json.dumps(item) for key, item in json.loads(VERSION_1)["entries"].items()
        }
        learner.open("").page.evaluate("items => Object.assign(localStorage, items)", items)
    expect(learner.open("-/progress/").page.locator("dd")).to_have_text(["1", "1", "1", "3/4"])
    expect(learner.open("c/").page.locator("[data-continue]")).to_have_attribute(
        "href", "../../en/c/three/"
    )
    assert learner.score("one") == [1, 2]
    assert numbers(learner.open("c/-/flashcards/").page.locator("[data-status]")) == [1]
    expect(learner.open("c/-/final/").page.locator("[data-name]")).to_have_text("A. Learner")
    expect(learner.open("c/two/").page.locator(CODE)).to_have_value("x = 'from the file'")


def test_import_merges_and_asks_before_replacing_code(learner):
    import_file(learner, VERSION_1)
    later = 1800000000000
    other_device = export_of(
        {
            "finished:c/one": entry(False, 1),
            "finished:c/two": entry(True, 1),
            "name": entry("Newer", later),
            "assessment:c/": entry(
                {"correct": 1, "total": 4, "passed": False, "date": later}, later
            ),
            "code:c/two": entry({"python": "x = 2"}, later),
        }
    )

    def values(*keys):
        return [json.loads(learner.stored()[PREFIX + key])["value"] for key in keys]

    learner.page.once("dialog", lambda dialog: dialog.dismiss())
    import_file(learner, other_device)
    assert values("finished:c/one", "finished:c/two", "name") == [True, True, "Newer"]
    assert values("assessment:c/")[0]["correct"] == 3
    assert values("code:c/two") != [{"python": "x = 2"}]
    learner.page.once("dialog", lambda dialog: dialog.accept())
    import_file(learner, other_device)
    assert values("code:c/two") == [{"python": "x = 2"}]


def test_unusable_files_change_nothing_and_damaged_entries_are_skipped(learner):
    learner.finish("three")
    before = learner.stored()
    for text in ("", "[1", "null", '{"entries": {}}', export_of(None)):
        assert "not a progress file" in import_file(learner, text)
    assert "newer version" in import_file(
        learner, VERSION_1.replace('"version": 1', '"version": 2', 1)
    )
    assert learner.stored() == before
    mixed = {
        "finished:c/one": entry(True, 1),
        "name": None,
        "other": entry(1, 1),
        "assessment:c/": entry(5, 1),
    }
    assert "3 damaged entries" in import_file(learner, export_of(mixed))
    assert learner.stored().keys() - before.keys() == {f"{PREFIX}finished:c/one"}
