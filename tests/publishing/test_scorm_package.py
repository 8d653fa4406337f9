import posixpath
import shutil
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from harness import REPOSITORY, snapshot

NAMESPACES = {
    "": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}


def unpacked(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def assert_self_contained(files):
    for path in (path for path in files if path.endswith(".html")):
        page = BeautifulSoup(files[path], "html.parser")
        assert not page.select(
            "link[rel=manifest], link[rel=canonical], link[rel=alternate], form[action]"
        )
        for tag in page.select("[href], [src]"):
            address = urlsplit(tag.get("href") or tag["src"])
            if address.path and not address.scheme:
                assert (
                    posixpath.normpath(
                        posixpath.join(posixpath.dirname(path), unquote(address.path))
                    )
                    in files
                ), tag


def test_the_example_course_is_whole_and_the_same_each_time(empty, command):
    shutil.copytree(REPOSITORY / "courses", empty.root / "courses")
    empty.write(
        "coursegen.yaml", "baseUrl: https://example.org/\neditUrl: https://example.org/edit/"
    )
    arguments = ("export", "scorm", "--course", "ml-crash-course", "--lang", "ar", "-o", "ml.zip")
    assert command(*arguments)[0] == 0
    first = (empty.root / "ml.zip").read_bytes()
    assert empty.run(*arguments).returncode == 0
    assert (empty.root / "ml.zip").read_bytes() == first
    assert {path.name for path in empty.root.iterdir()} == {
        ".coursegen",
        "courses",
        "coursegen.yaml",
        "ml.zip",
    }

    files = unpacked(empty.root / "ml.zip")
    assert_self_contained(files)
    assert {path.split("/")[0] for path in files} == {
        "-",
        "ar",
        "index.html",
        "imsmanifest.xml",
        "questions.html",
    }
    assert {
        f"ar/ml-crash-course/{page}/index.html" for page in ("overfitting", "-/final", "-/glossary")
    } < set(files)
    assert not any("loans" in path for path in files)
    root = ElementTree.fromstring(files.pop("imsmanifest.xml"))
    assert root.findtext("metadata/schemaversion", namespaces=NAMESPACES) == "1.2"
    (item,), (resource,) = (
        root.findall(".//item", NAMESPACES),
        root.findall(".//resource", NAMESPACES),
    )
    assert item.get("identifierref") == resource.get("identifier")
    assert (resource.get(f"{{{NAMESPACES['adlcp']}}}scormtype"), resource.get("href")) == (
        "sco",
        "index.html",
    )
    assert [unquote(file.get("href")) for file in resource] == sorted(files)


def test_awkward_names_fallbacks_and_links_out(empty, command):
    body = "- [other](course:d)\n- [root](/x)\n\n[b](lesson:b#top) [web](https://example.org/) [data](<a b.csv>)"
    empty.lesson("en/درس 1.md", body)
    empty.lesson("en/b.md")
    empty.lesson("ar/b.md")
    empty.write("courses/c/assets/a b.csv", "1")
    empty.write("courses/c/course.yaml", {"title": '<&">' * 60})
    empty.write("courses/d/en/a.md", "# D")
    empty.write(
        "themes/default/templates/base.html",
        '{% extends "default/base.html" %}{% block footer %}Ours{% endblock %}',
    )
    status, printed = command("export", "scorm", "--course", "c", "--lang", "AR", "-o", "new/c.zip")
    assert status == 0
    assert "درس 1.md:4: note[outside-package]" in printed
    files = unpacked(empty.root / "new/c.zip")
    assert_self_contained(files)
    page = BeautifulSoup(files["ar/c/درس 1/index.html"], "html.parser")
    assert "Ours" in page.text
    assert page.select("[data-notice=fallback]")
    links = {link.text: link.has_attr("href") for link in page.select("[data-lesson-body] a")}
    assert links == {"other": False, "root": False, "b": True, "web": True, "data": True}
    root = ElementTree.fromstring(files["imsmanifest.xml"])
    assert root.findtext(".//item/title", namespaces=NAMESPACES) == '<&">' * 50
    assert root.find(".//adlcp:masteryscore", NAMESPACES) is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--course", "x", "-o", "a.zip"], "There is no course 'x'"),
        (["--lang", "fr", "-o", "a.zip"], "Its languages are: en"),
        (["-o", "courses/c/en/a.md"], "ends in .zip"),
        (["-o", "a.pdf"], "ends in .zip"),
        (["-o", "new/"], "ends in .zip"),
        (["c", "-o", "a.zip"], "There is no folder c. Name the site's folder, or leave it out"),
        (["-o", "courses/c/en/a.md/a.zip"], "cannot be written"),
    ],
)
def test_wrong_usage_changes_nothing(empty, command, arguments, message):
    empty.lesson("en/a.md")
    before = authored(empty)
    status, printed = command("export", "scorm", *arguments)
    assert (status, authored(empty)) == (2, before)
    assert message in printed


@pytest.mark.parametrize(
    ("path", "text"),
    [("courses/c/en/b.json", "{"), ("themes/default/templates/lesson.html", "{{ nothing }}")],
)
def test_a_fault_leaves_the_earlier_package(empty, command, path, text):
    empty.lesson("en/a.md")
    assert command("export", "scorm", "-o", "a.zip")[0] == 0
    empty.write(path, text)
    before = authored(empty)
    status, printed = command("export", "scorm", "-o", "a.zip")
    assert (status, authored(empty)) == (1, before)
    assert f"{path}:1: error" in printed


def authored(site):
    """Every file but the cache's."""
    return {
        path: data
        for path, data in snapshot(site.root).items()
        if not path.startswith(".coursegen/")
    }


def test_another_zip_is_not_replaced(empty, command):
    empty.lesson("en/a.md")
    photos = empty.write("photos.zip", "mine")
    status, printed = command("export", "scorm", "-o", photos)
    assert (status, photos.read_text()) == (2, "mine")
    assert "not an earlier export" in printed
