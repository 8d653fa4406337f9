"""The manual is true: its commands and examples run, from a real install, and it lists what the code has."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from harness import REPOSITORY, png
from markdown_it import MarkdownIt

from coursegen.cli import make_parser
from coursegen.content.quiz import KINDS as QUESTION_KINDS
from coursegen.content.unit import KINDS
from coursegen.markup.workspace import slug
from coursegen.model import records
from coursegen.model.codes import Code
from coursegen.model.fields import fields_of, record_within

PAGES = {
    path: path.read_text("utf-8")
    for path in [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
}
MANUAL = "\n".join(PAGES.values())


def fences(name):
    tokens = MarkdownIt().parse(PAGES[REPOSITORY / "docs" / name])
    return [(token.info, token.content) for token in tokens if token.type == "fence"]


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    for name in ("coursegen", "themes"):
        shutil.copytree(
            REPOSITORY / name, copy / name, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(REPOSITORY / name, copy)
    commit = (
        "git init -q && git add . && git -c user.name=t -c user.email=t@example.org commit -qm Copy"
    )
    subprocess.run(commit, shell=True, cwd=copy, check=True)
    return copy


def install(source, target):
    """An environment whose `coursegen` is that install's, rather than this checkout's."""
    pip = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        target,
    ]
    subprocess.run([*pip, source], check=True)
    environment = os.environ | {
        "PYTHONPATH": str(target),
        "PATH": f"{target / 'bin'}{os.pathsep}{os.environ['PATH']}",
    }
    where = [
        sys.executable,
        "-c",
        "from coursegen.render.theme import builtin_theme; print(builtin_theme())",
    ]
    assert subprocess.check_output(where, env=environment, cwd=target.parent, text=True).startswith(
        str(target)
    )
    return environment


@pytest.mark.slow
def test_the_tutorial_from_a_wheel(checkout, tmp_path):
    wheel = [
        sys.executable,
        "-m",
        "build",
        "--wheel",
        "--no-isolation",
        "-o",
        tmp_path / "dist",
        checkout,
    ]
    subprocess.run(wheel, check=True, capture_output=True)
    environment = install(next((tmp_path / "dist").iterdir()), tmp_path / "installed")
    script = []
    for info, content in fences("tutorial.md"):
        path = info.partition("file=")[2]
        script.append(
            f"mkdir -p {os.path.dirname(path)}; cat > {path} <<'END'\n{content}END\n"
            if path
            else content
        )
    done = subprocess.run(
        ["sh", "-ec", "".join(script)],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    printed = done.stdout + done.stderr
    assert done.returncode == 0, printed
    assert "warning" not in printed
    assert "Add, then divide" in printed
    output = tmp_path / "school" / "output"
    assert 'data-notice="outdated"' in (output / "ar/first-course/mean/index.html").read_text(
        "utf-8"
    )
    assert 'data-notice="fallback"' in (output / "zh/first-course/mean/index.html").read_text(
        "utf-8"
    )
    assert "#7a2e8e" in next(output.glob("-/theme/*/main.css")).read_text("utf-8")


@pytest.mark.slow
def test_the_examples_from_a_git_url(checkout, site, tmp_path):
    environment = install(f"git+{checkout.as_uri()}", tmp_path / "installed")
    for info, content in fences("theming.md") + fences("formats.md") + fences("markdown.md"):
        if path := info.partition("file=")[2]:
            site.write(path, content)
    exercise = next(content for info, content in fences("exercises.md") if info == "yaml")
    site.write("courses/demo/en/scores.md", f"---\ntitle: Scores\n{exercise}---\n")
    site.write("courses/demo/assets/scores.csv", "score\n8\n9\n")
    [(_, library_call)] = fences("commands.md")
    for command in (
        ["coursegen", "check", "--strict", "--run"],
        [sys.executable, "-c", library_call],
    ):
        subprocess.run(command, cwd=site.root, env=environment, check=True)
    assert len(list(site.output.glob("*/demo/[!-]*/index.html"))) == 12


def test_the_examples_of_figures(site):
    for info, content in fences("figures.md"):
        if path := info.partition("file=")[2]:
            site.write(path, content)
    site.write("courses/demo/assets/bean plant.jpg", png())
    site.write("courses/demo/assets/sowing.mp4", b"film")
    assert site.problems() == []
    page = (site.output / "en/demo/garden/index.html").read_text("utf-8")
    assert all(tag in page for tag in ("<img", "<video", "<track"))
    assert 'class="drawing' in (site.output / "en/demo/water/index.html").read_text("utf-8")


def test_each_kind_of_question_has_an_example_that_builds(site):
    for info, content in fences("questions.md"):
        site.write(info.partition("file=")[2], content)
    assert site.problems() == []
    for kind in QUESTION_KINDS.values():
        page = (site.output / "en/kinds" / kind.name / "index.html").read_text("utf-8")
        assert (kind.script or f"questions/{kind.name}") in page


def test_the_example_of_formulas(site):
    for info, content in fences("math.md"):
        site.write(info.partition("file=")[2], content)
    assert site.problems() == []
    page = (site.output / "en/physics/energy/index.html").read_text("utf-8")
    assert re.findall(r'<a href="#(\w+)">(\(.\))</a>', page) == [
        ("work", "(2)"),
        ("kinetic", "(1)"),
    ]


def test_the_example_diagnostic_is_real(site):
    question = "quiz:\n- q: Which?\n  options:\n  - a\n  - b\n  why: So.\n  answer: 2\n"
    site.write("courses/stats/en/mean.md", f"---\ntitle: Mean\n{question}---\n")
    [(_, example)] = fences("diagnostics.md")
    assert example in site.run("check").stdout
    assert example in PAGES[REPOSITORY / "README.md"]


def test_the_reference_has_each_code_with_its_severities():
    rows = re.findall(
        r"^\| (`.*?`) \| ([a-z, ]+) \|", PAGES[REPOSITORY / "docs/diagnostics.md"], re.M
    )
    listed = [
        (code, tuple(severities.split(", ")))
        for codes, severities in rows
        for code in re.findall("`(.*?)`", codes)
    ]
    assert sorted(listed) == sorted((code.value, code.severities) for code in Code)


def test_every_declared_code_is_reported_somewhere():
    source = "\n".join(path.read_text("utf-8") for path in REPOSITORY.glob("coursegen/**/*.py"))
    assert set(re.findall(r"\bCode\.([A-Z_]+)\b", source)) == {code.name for code in Code}


def keys_within(annotation):
    if record := record_within(annotation):
        for key, field in fields_of(record).items():
            yield key
            if record_within(field.annotation) is not record:
                yield from keys_within(field.annotation)


def test_every_key_is_listed():
    shapes = [records.SiteRecord, records.CourseRecord, *(kind.shape for kind in KINDS.values())]
    keys = {key for shape in shapes for key in keys_within(shape)}
    assert len(keys) > 60
    quoted = set(re.findall(r"[\w-]+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", MANUAL))))
    assert keys - quoted == set()


def test_every_command_in_the_manual_parses():
    commands = re.findall(r"^(?:\$ )?coursegen ([^#\n]*)", MANUAL, re.MULTILINE)
    commands = [
        words
        for command in commands
        if (words := command.split())[0] not in ("is", "builds", "turns")
    ]
    assert len(commands) > 10
    for words in commands:
        assert make_parser().parse_args(words).run


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    tokens = [child for token in MarkdownIt().parse(PAGES[path]) for child in token.children or []]
    urls = [
        token.attrs.get("href") or token.attrs.get("src")
        for token in tokens
        if token.type in ("link_open", "image")
    ]
    for url in urls:
        name, _, anchor = url.partition("#")
        target = (path.parent / name).resolve() if name else path
        assert "://" in url or target.exists(), url
        if anchor and "://" not in url:
            assert anchor in map(slug, re.findall(r"^#+ (.*)", PAGES[target], re.MULTILINE)), url
