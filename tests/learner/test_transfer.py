import json
from pathlib import Path

import pytest
from harness import axe_violations
from learner.classroom import CODE, PREFIX, in_both_directions, numbers, question
from playwright.sync_api import expect

VERSION_1 = Path(__file__).with_name("export-v1.json").read_text("utf-8")
LATER = 4102444800000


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


def test_import_keeps_the_later_entry_and_the_better_result(learner):
    import_file(learner, VERSION_1)
    other_device = export_of(
        {
            "finished:c/one": entry(False, 1),
            "finished:c/two": entry(True, 1),
            "name": entry("Newer", LATER),
            "assessment:c/": entry(
                {"correct": 1, "total": 4, "passed": False, "date": LATER}, LATER
            ),
        }
    )

    import_file(learner, other_device)
    kept = [learner.value(key) for key in ("finished:c/one", "finished:c/two", "name")]
    assert kept == [True, True, "Newer"]
    assert learner.value("assessment:c/")["correct"] == 3


def test_answers_are_merged_by_question(learner):
    other = {"quiz:c/one": entry({"questions": ["a", "b"], "correct": ["b"]}, LATER)}
    learner.open("c/one/").answer("a")
    import_file(learner, export_of(other))
    assert learner.open("c/").score("one") == [2, 2]


@in_both_directions
@pytest.mark.parametrize("at", [1, LATER], ids=["older", "newer"])
def test_differing_code_is_shown_for_the_learner_to_choose(learner, at):
    learner.open("c/two/").page.locator(CODE).fill("x = 'here'")
    file = export_of({"code:c/two": entry({"python": "x = '<b>there</b>'"}, at)})
    dispute = learner.page.locator("[data-dispute]")
    for side, kept in (("own", "x = 'here'"), ("imported", "x = '<b>there</b>'")):
        import_file(learner, file)
        expect(dispute.locator("pre")).to_have_text(["x = 'here'", "x = '<b>there</b>'"])
        expect(dispute.locator("h2")).to_be_focused()
        assert learner.value("code:c/two") == {"python": "x = 'here'"}
        if side == "own":
            assert axe_violations(learner.page) == []
        dispute.locator(f"[data-version={side}] button").click()
        assert learner.value("code:c/two") == {"python": kept}
    import_file(learner, file)
    expect(dispute).to_have_count(0)


def test_a_card_keeps_its_box_unless_it_was_missed_later(learner):
    def box_after(card, at):
        import_file(learner, export_of({"card:c/zebra": entry({"due": at} | card, at)}))
        return learner.value("card:c/zebra")["box"]

    assert box_after({"box": 5}, 100) == 5
    assert box_after({"box": 1}, 200) == 5  # first seen on the other device
    assert box_after({"box": 1, "missed": 50}, 200) == 5
    assert box_after({"box": 1, "missed": 150}, 200) == 1
    assert box_after({"box": 5}, 100) == 1
    assert box_after({"box": 0}, 300) == 0


def test_a_file_from_before_a_rename_joins_the_present_record(own_learner, site):
    site.lesson("en/three.md", aliases=["old"], quiz=[question("a"), question("b")])
    assert site.problems() == []
    own_learner.open("c/three/").answer("a")
    old = {"quiz:c/old": entry({"questions": ["a", "b"], "correct": ["b"]}, 1)}
    import_file(own_learner, export_of(old))
    assert own_learner.open("c/").score("three") == [2, 2]


def test_a_damaged_entry_never_replaces_a_sound_one(learner):
    import_file(learner, VERSION_1)
    before = learner.stored()
    damaged = {key: entry(7, LATER) for key in json.loads(VERSION_1)["entries"]}
    assert "9 damaged entries" in import_file(learner, export_of(damaged))
    assert learner.stored() == before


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
