"""`coursegen report`, from files that are written here and from those that a browser exports."""

import csv
import json
import os
import shutil
import subprocess
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from bs4 import BeautifulSoup
from harness import REPOSITORY, axe_violations
from learner.classroom import Learner
from learner.test_transfer import entry, export_of

from coursegen.classroom import files
from coursegen.cli import main

RELEASED = REPOSITORY / "tests/released/version-1"
MINUTE = 60_000
AWKWARD_NAMES = [
    *("=1+1", "+359 2", "-x", "@SUM(A1)", "007", "٠٠٧", "3/4", "1E5", "May 5", "March 2020"),
    *("TRUE", "12:30", "(5)", "$5", "1月2日"),
]
PLAIN_NAMES = ["Student 12", 'A, "B"; C', "متعلّم", "学员", "Учащ", "May", "<img src=x>"]


@pytest.fixture
def report(tmp_path, monkeypatch, capsys):
    """Runs the command outside any site. Returns its status and what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        status = main(["report", *map(str, arguments)])
        return status, "".join(capsys.readouterr())

    return run


def hand_in(path, finished=("one",), start=0, name=None, more=()):
    """A learner who began at the minute `start`, and took a minute for each lesson."""
    entries = {
        f"finished:c/{lesson}": entry(True, (start + index) * MINUTE)
        for index, lesson in enumerate(finished)
    }
    if name is not None:
        entries["name"] = entry(name, start * MINUTE)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(export_of(entries | dict(more)))
    return path


def blocks(path):
    """The tables of a CSV report, by their titles. A row is a dictionary."""
    with open(path, encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    tables = {}
    starts = [index + 1 for index, row in enumerate(rows) if not any(row)]
    for start, end in zip(starts, [*starts[1:], len(rows) + 1], strict=True):
        title, *table = rows[start : end - 1]
        tables[title[0]] = [dict(zip(table[0], row, strict=True)) for row in table[1:]]
    return tables


def columns(table, *names):
    return [tuple(row[name] for name in names) for row in table]


def test_who_a_row_is(report, tmp_path):
    three, four = ("one", "two", "three"), ("one", "two", "three", "four")
    box = tmp_path / "box"
    # One browser, twice: with a name, and without.
    hand_in(box / "a.json", start=10, name="Twice")
    hand_in(box / "b.json", three, start=10, name="twice")
    hand_in(box / "pupil 10/progress-2027-01-02.json", three, start=20)
    hand_in(box / "pupil 10/progress-2027-01-02 (1).json", four, start=20)
    # The same work, handed in by two.
    hand_in(box / "pupil 2/progress-2027-01-02.json", three, start=20)
    hand_in(box / "c.json", three, start=10, name="Copier")
    # Namesakes, and two who once pressed a button in the same millisecond.
    hand_in(box / "d.json", start=30, name="Namesake")
    hand_in(box / "e.json", start=40, name="Namesake")
    hand_in(box / "progress.json", three, start=50)
    hand_in(box / "progress (1).json", ("one", "three", "two"), start=50)
    with ZipFile(box / "all.zip", "w") as archive:
        archive.write(
            hand_in(tmp_path / "z.json", start=60), "Zed_12_assignsubmission_file/progress.json"
        )
        archive.writestr("__MACOSX/._progress.json", "x")

    status, printed = report(box, box / "a.json", "-o", "r.csv")
    assert status == 0
    assert "9 learners from 11 files." in printed
    assert "2 rows are called Namesake" in printed
    assert columns(blocks("r.csv")["c"], "Learner", "Lessons finished") == [
        ("all/Zed", "1"),
        ("Copier", "3"),
        ("Namesake", "1"),
        ("Namesake", "1"),
        ("progress (1).json", "3"),
        ("progress.json", "3"),
        ("pupil 2", "3"),
        ("pupil 10", "4"),
        ("Twice", "3"),
    ]


def test_damaged_files_are_named_and_skipped(report, tmp_path):
    box = tmp_path / "box"
    faults = {
        "finished:c/two": entry("yes", 0),
        "finished:c/three": entry(True, 1e300),
        "assessment:c/": entry({"correct": 5, "total": 0, "passed": True}, 0),
        "quiz:c/one": None,
    }
    good = hand_in(box / "good.json", name="Half \ud83d\x1b[2J", more=faults).read_bytes()
    damaged = {
        "cut.json": good[:60],
        "deep.json": b"[" * 100_000,
        "empty.json": b"",
        "essay.docx": b"PK\x03\x04\xff",
        "list.json": b"[1]",
        "newer.json": json.dumps({"format": "coursegen-progress", "version": 2}).encode(),
        "long.json": export_of({f"visit:{n}": entry("", 0) for n in range(20_001)}).encode(),
        "broken.zip": b"PK",
    }
    for name, content in damaged.items():
        (box / name).write_bytes(content)
    with (box / "huge.json").open("wb") as file:
        file.truncate(10**10)
    os.mkfifo(box / "pipe")
    with ZipFile(box / "packed.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("big.json", bytes(files.MOST_BYTES_IN_A_FILE + 1))

    status, printed = report(box)
    assert status == 0
    assert "Skipped 4 damaged items in" in printed
    page = BeautifulSoup((tmp_path / "report.html").read_bytes(), "html.parser")
    names = sorted([*damaged, "huge.json", "pipe", "packed.zip/big.json"])
    assert [item.text for item in page.select("[data-skipped] li")] == [f"{box}/{n}" for n in names]
    assert all(f"Skipped {box}/{name}: " in printed for name in names)
    assert [name.text for name in page.select("tbody th > bdi")] == ["Half [2J"]
    assert report(box / "cut.json", "-o", "none.html")[0] == 1
    assert not (tmp_path / "none.html").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a.json", "nothing.json"], "There is no file or folder nothing.json"),
        (["a.json", "-o", "b.json"], "must end in .html or .csv"),
        (["a.json", "-o", "marks.csv"], "not an earlier export"),
        (["a.json", "--course", "x"], "No file has the course 'x'"),
        (["a.json", "--lang", "no such"], "not a language tag"),
        (["a.json", "--lang", "ra"], "No language has the code 'ra'"),
        (["a.json", "--lang", "yo"], "neither the site nor coursegen has words in 'yo'"),
        (["a.json", "--site", "."], "no 'courses' folder"),
        (["."], "more than 2 files"),
    ],
)
def test_wrong_usage_writes_nothing(report, tmp_path, monkeypatch, arguments, message):
    monkeypatch.setattr(files, "MOST_FILES", 2)
    before = {hand_in(tmp_path / name) for name in ("a.json", "b.json", "marks.csv")}
    status, printed = report(*arguments)
    assert (status, set(tmp_path.iterdir())) == (2, before)
    assert message in printed


def test_a_spreadsheet_is_replaced_only_until_the_teacher_edits_it(report, tmp_path):
    hand_in(tmp_path / "box/a.json", name="First")
    assert report("box", "-o", "r.csv")[0] == 0
    hand_in(tmp_path / "box/b.json", start=10, name="Second")
    assert report("box", "-o", "r.csv")[0] == 0
    edited = (tmp_path / "r.csv").read_bytes().replace(b'"b.json"', b'"b.json","Was ill"')
    (tmp_path / "r.csv").write_bytes(edited)
    status, printed = report("box", "-o", "r.csv")
    assert (status, (tmp_path / "r.csv").read_bytes()) == (2, edited)
    assert "has been edited" in printed


def test_a_report_is_not_written_among_the_files_to_publish(report, site, tmp_path):
    site.lesson("en/one.md")
    assert site.build().ok
    output = site.output / "en/class.html"
    status, printed = report(hand_in(tmp_path / "a.json"), "-o", output)
    assert (status, output.exists()) == (2, False)
    assert "would be published" in printed


def test_an_export_of_the_first_release(report, tmp_path):
    shutil.copytree(RELEASED / "site", tmp_path / "site")
    export = RELEASED / "learner/export.json"
    assert report(export, "--course", "tea", "-o", "r.csv")[0] == 0
    alone = blocks("r.csv")
    assert (
        report(export, "--course", "tea", "-o", "r.csv", "--site", "site", "--lang", "en")[0] == 0
    )
    in_site = blocks("r.csv")

    shown = ("Lessons finished", "Exercises solved", "Right answers", "Final assessment (%)")
    for tables in (alone, in_site):
        learners, misses, _ = tables.values()
        assert columns(learners, *shown) == [("4", "4", "4", "66")]
        assert columns(misses, "#", "Still wrong") == [("3", "1")]
        assert "too old to hold first tries" in list(tables)[-1]
    assert alone["Most often missed"][0]["Question"] == "grams"
    assert "How many grams" in in_site["Most often missed"][0]["Question"]


def test_work_follows_a_renamed_lesson_and_a_learner_who_has_not_begun_is_listed(report, site):
    site.lesson("en/new.md", aliases=["one"])
    early = hand_in(site.root / "early.json")
    idle = hand_in(site.root / "idle.json", finished=(), name="Idle")
    other = hand_in(site.root / "other.json", start=9, more={"visit:d": entry("a", 0)})
    assert report(early, idle, other, "--site", site.root, "-o", "r.csv")[0] == 0
    ours, theirs = blocks("r.csv").values()
    assert columns(ours, "Learner", "Lessons finished") == [
        ("early", "1"),
        ("Idle", "0"),
        ("other", "1"),
    ]
    assert columns(theirs, "Learner") == [("other",)]


@pytest.mark.parametrize("lang", ["en", "bg"])
def test_a_translations_own_question_counts_and_a_removed_one_is_mentioned(report, site, lang):
    shared, own = ({"id": name, "q": name, "accept": ["x"]} for name in ("shared", "own"))
    site.lesson("en/one.md", quiz=[shared])
    site.lesson("bg/one.md", "Текст.", quiz=[shared, own])
    site.accept()
    names = ["shared", "own", "removed"]
    quiz = {"quiz:c/one": entry({"questions": names, "correct": names}, 0)}
    export = hand_in(site.root / "a.json", more=quiz)
    _, printed = report(export, "--site", site.root, "--lang", lang, "-o", "r.csv")
    [row] = blocks("r.csv")["C"]
    assert list(row.values())[4:6] == ["2", "2"]  # answered, and right
    assert "Left out 1 answer to" in printed


@pytest.fixture
def names_in_csv(report, tmp_path):
    for number, name in enumerate(AWKWARD_NAMES + PLAIN_NAMES):
        hand_in(tmp_path / f"box/{number}.json", start=number, name=name)
    assert report("box", "-o", "r.csv")[0] == 0
    return {f"'{name}" for name in AWKWARD_NAMES} | set(PLAIN_NAMES)


def test_names_stay_text(names_in_csv, report, tmp_path):
    assert (tmp_path / "r.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    assert {row["Learner"] for row in blocks("r.csv")["c"]} == names_in_csv
    assert report("box")[0] == 0
    page = BeautifulSoup((tmp_path / "report.html").read_bytes(), "html.parser")
    assert {name.text for name in page.select("tbody th > bdi")} == {*AWKWARD_NAMES, *PLAIN_NAMES}


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_keeps_the_names_as_text(names_in_csv, tmp_path):
    # Commas, quotes and UTF-8. Quoted fields are not forced to be text, and dates are detected.
    eager = "--infilter=CSV:44,34,76,1,,1033,false,true"
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", eager, "--convert-to", "fods", "r.csv"]
    subprocess.run(command, check=True, capture_output=True, timeout=200)
    sheet = ElementTree.parse(tmp_path / "r.fods")
    cells = [row[0] for row in sheet.iterfind(".//{*}table-row")]
    kind = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
    texts = {"".join(cell.itertext()).strip() for cell in cells if cell.get(kind) == "string"}
    assert names_in_csv <= texts


def export(learner, folder, name=""):
    page = learner.open("-/progress/").page
    page.locator("input[name=name]").fill(name)
    with page.expect_download() as download:
        learner.button("export").click()
    download.value.save_as(folder / download.value.suggested_filename)
    return download.value.suggested_filename


def test_a_class_in_real_browsers(report, classroom, classroom_url, new_page, tmp_path):
    box = tmp_path / "box"
    first = Learner(new_page(service_workers="block"), classroom_url, "ar")
    first.open("c/one/").answer("a", "wrong")
    export(first, box)
    first.open("c/one/").button("retry").click()
    first.answer("a")
    first.answer("b")
    first.open("c/-/checkpoint/basics/").answer("k", "wrong")
    first.button("retry").click()
    first.answer("k")
    assert export(first, box, "متعلّم / أول").endswith("-متعلّم-أول.json")
    second = Learner(new_page(service_workers="block"), classroom_url, "en")
    second.open("c/one/").answer("a", "wrong")
    second.finish("two")
    export(second, box, "Second")

    shutil.copytree(classroom.root / "courses", tmp_path / "courses")
    status, printed = report(box, "-o", "r.csv", "--lang", "en")
    assert status == 0, printed
    tables = blocks("r.csv")
    assert list(tables) == ["Course C", "Most often missed"]
    shown = ("Learner", "Lessons finished", "Answered", "Right answers", "Wrong at first")
    assert columns(tables["Course C"], *shown, "Checkpoint: Basics (%)") == [
        ("Second", "1", "1", "0", "1", ""),
        ("متعلّم / أول", "0", "2", "2", "1", "100"),
    ]
    assert columns(
        tables["Most often missed"], "Question", "Answered", "Wrong at first", "Still wrong"
    ) == [
        ("Q-a", "2", "2", "1"),
        ("Q-k", "1", "1", "0"),
    ]

    assert report(box, "--lang", "ar")[0] == 0
    page, requests = new_page(viewport={"width": 360, "height": 700}), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "report.html").as_uri())
    assert (len(requests), page.errors, axe_violations(page)) == (1, [], [])
    assert page.evaluate("[document.dir, document.documentElement.scrollWidth]") == ["rtl", 360]
    assert page.locator("[data-misses] td").all_inner_texts()[:3] == ["2", "2", "1"]
