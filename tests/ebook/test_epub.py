"""`export epub`: what a reader finds in the book, and that EPUBCheck passes it."""

import re
import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import pytest
from ebook.books import OPF, export, words
from ebook.everything import BASE_URL, write_site
from harness import png
from PIL import Image

from coursegen.cli import main
from coursegen.targets.epub.cover import set_title

EPUBCHECK = Path("/usr/share/java/epubcheck.jar")
SVG = {"": "http://www.w3.org/2000/svg"}


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    return write_site(tmp_path_factory.mktemp("everything") / "site")


@pytest.fixture(scope="module")
def english(everything):
    return export(everything, everything.root / "en.epub", "--course", "c")


@pytest.fixture(scope="module")
def arabic(everything):
    return export(everything, everything.root / "ar.epub", "--course", "c", "--lang", "ar")


@pytest.mark.slow
@pytest.mark.skipif(
    not (EPUBCHECK.exists() and shutil.which("javac")), reason="needs EPUBCheck and a JDK"
)
def test_epubcheck_passes_the_examples_in_every_language_and_the_gallery(
    example, english, arabic, tmp_path
):
    copy = type(example)(shutil.copytree(example.root, tmp_path / "example"))
    books = [english.path, arabic.path]
    for page in sorted(example.output.glob("*/*/-/print")):
        lang, course = page.parts[-4:-2]
        books.append(
            export(
                copy, tmp_path / f"{course}-{lang}.epub", "--course", course, "--lang", lang
            ).path
        )
    assert len(books) >= 10
    damaged = tmp_path / "damaged.epub"
    damaged.write_bytes(english.path.read_bytes().replace(b"EPUB/style.css", b"EPUB/stile.css"))
    java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", EPUBCHECK]
    command = [*java, Path(__file__).with_name("CheckBooks.java"), *books, damaged]
    done = subprocess.run(command, capture_output=True, text=True, timeout=400, check=True)
    assert [line for line in done.stderr.splitlines() if damaged.name not in line] == []
    passed = re.findall("^checked 0 (.*)", done.stdout, re.MULTILINE)
    assert passed == list(map(str, books))


def outline(listed):
    return [
        (words(item.a), outline(item.ol)) if item.ol else words(item.a)
        for item in listed.find_all("li", recursive=False)
    ]


def test_the_contents_nest_and_a_checkpoint_follows_its_section(english):
    listed = english.titled("Contents").nav.ol
    first, *others = outline(listed)
    lesson = ("1 Every element of a lesson", ["Code", "Callouts", "Figures"])
    tasks = ("Tasks", ["2 Every kind of question", "3 Kinds", "Checkpoint: Tasks"])
    assert first == ("First steps", [lesson, tasks])
    assert others[-3:-1] == ["Final assessment", "Glossary"]
    names = [link["href"].partition("#")[0] for link in listed("a")]
    assert names == sorted(names, key=list(english.documents).index)
    assert english.files["toc.ncx"].count(b"<navPoint") == len(names)


def test_every_task_leads_to_its_own_answer_and_back(english):
    answers = {}
    for title in ("Kinds", "Checkpoint: Tasks", "Final assessment"):
        for link in english.titled(title).select(".book-turn a"):
            answer = english.follow(link)
            back = answer.find_next(role="doc-backlink")
            assert any(each is link for each in english.follow(back)("a"))
            shown = answer if answer.name == "li" else answer.find_next("div")
            if answer.name == "li":
                assert answer.b.text == link.find_parent("li").b.text
            text = re.sub(r"^\d\. |Back$", "", words(shown))
            answers.setdefault(title, []).append(text.strip())
    assert answers["Checkpoint: Tasks"] == ["Neon"]
    assert answers["Final assessment"] == ["2.5 g (±2%)"]
    starts = ["Boil", "Neon", "2.5 g", "VinegarAcid", "At 100 °C", "Rinse", "Count. total = 17", "SELECT", "b = a +", "3", "list"]  # fmt: skip
    assert [
        text[: len(start)] for text, start in zip(answers["Kinds"], starts, strict=True)
    ] == starts
    assert "total = 17" not in english.titled("Kinds").text


def test_a_solution_and_a_footnote_are_linked_both_ways(english):
    lesson = english.titled("Every element of a lesson")
    assert "The folded answer" not in lesson.text
    note = english.follow(lesson.select_one(".book-pointer a"))
    assert "The folded answer" in note.find_next("div").text
    assert "book-pointer" in english.follow(note.find_next(role="doc-backlink"))["class"]
    reference = lesson.find(attrs={"epub:type": "noteref"})
    footnote = english.follow(reference)
    assert words(footnote).startswith("The note.")
    assert english.follow(footnote.a) is reference


def test_links_lead_within_the_book_or_to_the_site(english):
    media = english.titled("Media")
    links = {words(link): link for link in media("a")}
    inside = {"the code": "Code", "a place": "مكان", "a term": ""}
    assert {name: words(english.follow(links[name])) for name in inside} == inside
    assert english.follow(links["a term"]).parent.text == "Zest"
    assert english.follow(links["the course"]).h1.text == "Salt & <pepper>"
    outside = {
        "the data": f"{BASE_URL}en/c/media/",
        "another": f"{BASE_URL}en/solo/one/",
        "the root": "https://example.org/about",
        "a host": "https://xn--mgbh0fb.example/%C3%A9#a%23b",
        "Open in a notebook": "https://example.com/notebook",
        "no host <https://a_b..c/>": None,
    }
    assert {name: links[name].get("href") for name in outside} == outside
    assert [term.text for term in english.titled("Glossary")("dt")] == ["apple", "Zest"]


def test_the_book_says_what_it_lacks(english):
    media = english.titled("Media")
    assert [words(each) for each in media.select(".absent")] == [
        "Elsewhere (Not in this book) example.com/far.png",
        "Damaged (Not in this book)",
        "Lost (Not in this book)",
        "▶\ufe0e A song (Not in this book) example.org/school/en/c/media/",
        "▶\ufe0e A talk (Not in this book) example.com/talk.webm",
        "A film (Not in this book) youtu.be/abcdefghijk",
    ]
    assert "the data (Not in this book)" in media.text
    assert "data.csv (Not in this book)" in english.titled("Kinds").text
    assert "Unfolded." in media.text and not media.details
    assert [words(each) for each in media.select(".code-line")] == ["9 def f():", "10 return 1"]
    assert "☑\ufe0e Done ☐ To do" in words(english.titled("Every element of a lesson"))


def test_pictures_are_in_formats_that_e_readers_show(english):
    def file_of(alt):
        return english.files[english.titled("Media").find(alt=alt)["src"]]

    photo, clear, blink, dot = (
        Image.open(BytesIO(file_of(alt)))
        for alt in ("A photo", "A clear square", "A blink", "A dot")
    )
    assert (photo.format, dict(photo.getexif())) == ("JPEG", {})
    assert (clear.format, clear.getpixel((0, 0))) == ("PNG", (255, 255, 255))
    assert (blink.format, blink.n_frames, dot.format) == ("GIF", 2, "PNG")
    styled = ElementTree.fromstring(file_of("Styled"))
    box = styled.find("rect[@id]", SVG)
    assert (box.get("fill"), box.get("stroke")) == ("#0b6b63", "blue")
    assert styled.find("path", SVG).get("fill") == f"url(#{styled.find('pattern', SVG).get('id')})"
    assert styled.find("text", SVG).get("direction") == "rtl"
    assert b"Heat" in file_of("A flow") and b"melts" in file_of("States")
    assert not re.search(rb"var\(|<style", file_of("A flow"))


def test_formulas_come_with_their_font(english):
    half, red = english.titled("Media")("math")
    assert half.mfrac and half.annotation.text == r" [\frac{1}{2}]"
    assert not red.annotation and red.find(style="color:#FF0000")
    [font] = re.findall(r'url\("(.*?)"\)', english.files["formulas.css"].decode())
    assert english.files[font].startswith(b"wOF2")
    assert b"Open Font License" in english.files["fonts/math.txt"]


def test_nothing_is_cut_by_the_edge_of_a_small_page(english, new_page, tmp_path):
    shutil.unpack_archive(english.path, tmp_path, "zip")
    page = new_page(viewport={"width": 360, "height": 600})
    for name, document in english.documents.items():
        if not document.title.text.endswith("Soup"):
            page.goto((tmp_path / "EPUB" / name).as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") == 360, name
            assert page.evaluate("[...document.images].every(image => image.naturalWidth)"), name
    assert page.errors == []


@pytest.mark.slow
def test_mending_html_loses_no_word(everything, english):
    assert everything.build().ok
    for title in ("Sloppy", "Soup"):
        page = everything.page(f"en/{title.lower()}").select_one("main .prose")
        for drawing in page("svg"):
            drawing.extract()
        on_site, in_book = (
            set(re.findall(r"w\d+", each.text)) for each in (page, english.titled(title))
        )
        assert len(on_site) > 20
        assert on_site - in_book == set()


def test_an_arabic_book_turns_right_to_left_and_marks_what_is_english(arabic):
    assert arabic.package.find("spine", OPF).get("page-progression-direction") == "rtl"
    assert arabic.facts("dc:language") == ["ar", "en"]
    assert {(each.html["xml:lang"], each.html["dir"]) for each in arabic.documents.values()} == {
        ("ar", "rtl")
    }
    untranslated = arabic.titled("Media")
    prose = untranslated.select_one(".prose")
    assert (prose["xml:lang"], prose["dir"]) == ("en", "ltr")
    assert re.match("[\u0600-\u06ff]", untranslated.select_one(".notice").text)
    assert untranslated.select_one(".absent [lang=ar]")["dir"] == "rtl"
    assert arabic.titled("Sloppy").find(style="color:red")["dir"] == "rtl"
    assert not arabic.titled("أنواع").select(".notice")


def test_credit_licence_and_access_are_stated(english):
    stated = ("dc:title", "dc:creator", "dc:contributor", "dc:rights", "dc:source")
    expected = [
        "Salt & <pepper>",
        "Model-written",
        "Model-translated",
        "CC BY 4.0",
        f"{BASE_URL}en/c/",
    ]
    assert [english.facts(name)[0] for name in stated] == expected
    assert all(text in english.documents["cover.xhtml"].body.text for text in expected)
    assert "MathML" in english.facts("schema:accessibilityFeature")
    assert english.facts("schema:accessibilityHazard") == ["unknown"]


@pytest.mark.parametrize("alt", ["A square", ""])
def test_text_alternatives_are_claimed_only_if_every_picture_has_one(site, tmp_path, alt):
    site.write("courses/c/assets/a.png", png())
    site.write("courses/c/course.yaml", {"image": "a.png"})
    site.lesson("en/a.md", f"![{alt}](a.png)")
    book = export(site, tmp_path / "c.epub")
    assert ("alternativeText" in book.facts("schema:accessibilityFeature")) == bool(alt)
    assert ("textual" in book.facts("schema:accessModeSufficient")) == bool(alt)
    assert (
        book.package.find(".//item[@properties='cover-image']", OPF).get("media-type")
        == "image/png"
    )


@pytest.mark.slow
def test_the_same_content_gives_the_same_bytes(site, tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    site.write("courses/c/assets/a.csv", "a")
    site.lesson(
        "en/a.md",
        '[Data](a.csv) <svg viewBox="0 0 9 9"><title>A</title><rect class="d-box"/></svg>',
    )
    first = export(site, tmp_path / "first.epub")
    assert "note[not-in-book] The book cannot hold a.csv" in capsys.readouterr().err
    assert not first.titled("Title").a.get("href")
    moved = type(site)(shutil.copytree(site.root / "courses", tmp_path / "moved/courses").parent)
    assert moved.run("export", "epub", "-o", tmp_path / "second.epub", timeout=120).returncode == 0
    assert (tmp_path / "second.epub").read_bytes() == first.path.read_bytes()
    site.lesson("en/a.md", "Edited.")
    edited = export(site, first.path)
    assert edited.facts("dc:identifier") == first.facts("dc:identifier")
    assert edited.facts("dcterms:modified") != first.facts("dcterms:modified")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    assert export(site, first.path).facts("dcterms:modified") == ["1970-01-02T00:00:00Z"]


def test_a_bad_date_or_someone_elses_file_is_refused(site, tmp_path, monkeypatch, capsys):
    site.lesson("en/a.md")
    novel = tmp_path / "novel.epub"
    novel.write_text("A novel")
    assert main(["export", "epub", str(site.root), "-o", str(novel)]) == 2
    assert novel.read_text() == "A novel"
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "today")
    assert main(["export", "epub", str(site.root), "-o", str(tmp_path / "c.epub")]) == 2
    assert "SOURCE_DATE_EPOCH is 'today'" in capsys.readouterr().err


def test_a_cover_breaks_its_title_between_words_or_han_characters():
    assert set_title("Machine learning from scratch").lines == [
        "Machine",
        "learning from",
        "scratch",
    ]
    assert set_title("用Python学机器学习，从零开始").lines == ["用Python学机器学", "习，从零开始"]
