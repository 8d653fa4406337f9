"""What an import may not read, run or write over."""

import pytest
from harness import snapshot
from importing.moving import Move

from coursegen.cli import main

SMALL = {"mkdocs.yml": "site_name: Small", "docs/a.md": "# A\n"}


def test_nothing_outside_the_source_is_read(tmp_path):
    secret = tmp_path / "private/secret.md"
    secret.parent.mkdir()
    secret.write_text("# classified")
    page = f"""# A

--8<-- "../private/secret.md"

```
{{!{secret}!}}
```

--8<-- "docs/file.md"

--8<-- ".git/config"

![a](../../private/secret.md) ![b](folder/secret.md) [c](%2e%2e/%2e%2e/private/secret.md)
"""
    config = "INHERIT: ../private/secret.md"
    move = Move(tmp_path, {"mkdocs.yml": config, "docs/a.md": page, ".git/config": "classified"})
    (move.old.root / "docs/file.md").symlink_to(secret)
    (move.old.root / "LICENSE").symlink_to(secret)
    (move.old.root / "docs/folder").symlink_to(secret.parent)
    (move.old.root / "docs/loop").symlink_to(move.old.root / "docs")
    before = snapshot(move.old.root)
    move.run()
    assert not any(b"classified" in content for content in snapshot(move.site.root).values())
    places = [entry.split(": ")[0] for entry in move.listed("Files outside")]
    assert places == [*(f"docs/a.md:{n}" for n in (3, 6, 9, 11)), "docs/file.md:1", "mkdocs.yml:1"]
    assert snapshot(move.old.root) == before


def test_yaml_tags_do_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("NAME", "classified")
    config = f"""\
site_name: !ENV [NAME, Plain]
site_description: !ENV NAME
extra: !!python/object/apply:os.mkdir ["{tmp_path}/ran"]
"""
    settings = Move(tmp_path, SMALL | {"mkdocs.yml": config}).run().settings
    assert (settings["title"], settings.get("description")) == ("Plain", None)
    assert not (tmp_path / "ran").exists()


def test_an_include_of_itself_ends(tmp_path):
    move = Move(tmp_path, SMALL | {"docs/a.md": '# A\n\n--8<-- "b.txt"', "b.txt": '--8<-- "b.txt"'})
    assert move.run().listed("Files that include themselves") == ['b.txt:1: --8<-- "b.txt"']


def test_an_edit_is_kept_unless_forced(tmp_path):
    move = Move(tmp_path, SMALL).run()
    move.site.write("courses/c/en/a.md", "# Mine\n")
    move.site.write("coursegen.yaml", "title: Mine\nlanguages: [bg]\n")
    before = snapshot(move.site.root)
    assert "--force" in move.run(status=2).printed
    assert snapshot(move.site.root) == before
    assert "'languages' in coursegen.yaml: en" in move.run("--force").printed
    assert snapshot(move.site.root) == before | {"courses/c/en/a.md": b"# A\n"}


def test_the_site_may_not_be_in_the_source(tmp_path, monkeypatch, capsys):
    move = Move(tmp_path, SMALL)
    monkeypatch.chdir(move.old.root)
    assert main(["import", "."]) == 2
    assert "never changes" in capsys.readouterr().err
    assert snapshot(move.old.root).keys() == SMALL.keys()


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"notes.txt": ""}, "holds no course"),
        ({"mkdocs.yml": "nav: ["}, "mkdocs.yml is not valid YAML"),
        ({"mkdocs.yml": "docs_dir: .."}, "no pages"),
        (
            {
                "mkdocs.yml": "a0: &a0 x\n"
                + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
            },
            "aliases",
        ),
        ({"book.toml": "[book"}, "book.toml is not valid TOML"),
        ({"book.toml": ""}, "src/SUMMARY.md is not a file"),
        ({"mkdocs.yml": "[1, 2]"}, "no pages"),
    ],
)
def test_a_bad_source_writes_nothing(tmp_path, files, said):
    move = Move(tmp_path, files).run(status=2)
    assert said in move.printed
    assert not move.site.root.exists()


def test_names_that_collide_or_would_be_passed_over_are_all_published(tmp_path):
    names = ["A", "a/index", "a/README", "_b", "assets/c", "d?e", "README"]
    files = {f"docs/{name}.md": f"# Page {at}" for at, name in enumerate(names)}
    move = Move(tmp_path, files | {"mkdocs.yml": ""}).run()
    assert move.site.problems() == []
    outline = move.site.page("en/").get_text()
    assert all(f"Page {at}" in outline for at in range(len(names)))


def test_a_long_report_is_whole_in_a_file(tmp_path):
    links = "\n".join(f"[a](no-{at}.md)" for at in range(30))
    move = Move(tmp_path, SMALL | {"docs/a.md": links}).run()
    assert move.listed("Links to nothing")[-1] == "… and 5 more"
    assert "docs/a.md:30: no-29.md" in move.text("import-report.txt")


def test_an_old_address_never_takes_a_page_of_the_site(site):
    for name in ("index", "404", "kept"):
        site.lesson(f"en/{name}.md")
    site.write("courses/c/course.yaml", "oldAddresses: '{lesson}.html'")
    assert site.problems() == []
    moved = [path.name for path in site.output.glob("*.html") if "has moved" in path.read_text()]
    assert moved == ["kept.html"]


@pytest.mark.parametrize("pattern", ["../{lesson}/", "/{lesson}/", "{lesson}.js", "a/"])
def test_an_old_address_is_a_page_within_the_site(site, pattern):
    site.lesson("en/a.md")
    site.write("courses/c/course.yaml", {"oldAddresses": pattern})
    assert [item.code for item in site.problems()] == ["bad-value"]


def test_a_link_publishes_no_draft_or_hidden_file(tmp_path):
    files = {
        "mkdocs.yml": "draft_docs: exam.md",
        "docs/a.md": "# A\n\n[a](exam.md) [b](../.env) [c](\x1b[2J)",
        "docs/exam.md": "classified",
        ".env": "classified",
    }
    move = Move(tmp_path, files).run()
    assert not any(b"classified" in content for content in snapshot(move.site.root).values())
    assert len(move.listed("Links to nothing")) == 3
    assert "\x1b" not in move.printed


@pytest.mark.parametrize("marker", ["mkdocs.yml", "book.toml"])
def test_a_second_course_is_named(tmp_path, marker):
    files = {"one/docs/a.md": "# A", "one/src/a.md": "# A", "one/src/SUMMARY.md": "[A](a.md)"}
    move = Move(tmp_path, files | {f"one/{marker}": "", f"two/{marker}": ""}).run()
    assert move.listed("Further courses") == [f"two/{marker}:1"]
