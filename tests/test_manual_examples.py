"""Each example in the manual works when it is pasted into the tutorial's site."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from harness import NODE_MODULES, REPOSITORY, SiteFolder
from manual import FOR_DEVELOPERS, PAGES, blocks_of, commands_in, follow, text_of
from practice.proving import check

from coursegen.cli import main, make_parser
from coursegen.content.exercise import KINDS as EXERCISE_KINDS
from coursegen.content.quiz import KINDS as QUESTION_KINDS
from coursegen.recipes.math_font import PACKAGED

FOR_USERS = sorted(PAGES.keys() - FOR_DEVELOPERS)
PROGRAM = re.compile(r"^ +solution(?:File)?:|^```\w+ .*\brun\b", re.MULTILINE)
PROGRAMS_OF_A_NEW_SITE = 2
WITH_PROGRAMS = [page for page in FOR_USERS if PROGRAM.search(text_of(page))]

# What shows that an example did what its page says: a built page, and a piece of it.
RESULTS = {
    "tutorial.md": [("ar/first-course/water", "قطرات ماء")],
    "questions.md": [("ar/first-course/cloze", "يتحول الماء")],
    "formats.md": [("ar/first-course", "الطقس"), ("en/biology/cells", "<em>at least one</em>")],
    "markdown.md": [("en/first-course/rain", "<dl"), ("en/first-course/code", "total")],
    "figures.md": [
        ("en/first-course/garden", ".webp"),
        ("en/first-course/cycle", 'class="drawing'),
        ("en/first-course/sowing", "<track"),
    ],
    "learners.md": [
        ("en/first-course/-/checkpoint/start", "What falls from clouds?"),
        ("en/first-course/-/glossary", "drops of water"),
    ],
    "translating.md": [("es/first-course/water", 'data-notice="fallback"')],
    "math.md": [("en/first-course/energy", '<a href="#kinetic">(1)</a>')],
    "your-site.md": [("en/about", "https://stats.example.org/count.js")],
    "theming.md": [
        ("en/first-course/ice", "(10 min)"),
        ("en/first-course/ice", "Our school"),
        ("ar/first-course/water", "صحّح إجابتي"),
    ],
}


@pytest.fixture(scope="module")
def tutorial_site(tmp_path_factory):
    site = SiteFolder(tmp_path_factory.mktemp("school"))
    assert main(["init", str(site.root), "--languages", "en,ar", "--ci", "none"]) == 0
    follow("tutorial.md", site)
    return site


@pytest.fixture
def school(tutorial_site, tmp_path):
    """The site that a reader has after the tutorial."""
    return SiteFolder(shutil.copytree(tutorial_site.root, tmp_path / "school"))


@pytest.mark.parametrize("page", FOR_USERS)
def test_each_block_says_what_to_do_with_it_and_each_command_exists(page):
    for block in blocks_of(page):
        for arguments in commands_in(block):
            assert make_parser().parse_args(arguments).run


@pytest.mark.slow
@pytest.mark.parametrize("page", FOR_USERS)
def test_following_a_page_gives_a_site_without_warnings(page, school):
    if page != "tutorial.md":
        follow(page, school)
    assert school.problems() == []
    for address, piece in RESULTS.get(page, []):
        assert piece in (school.output / address / "index.html").read_text("utf-8")


@pytest.mark.browser
@pytest.mark.parametrize("page", WITH_PROGRAMS)
def test_solutions_pass_and_starters_fail(page, school):
    follow(page, school)
    (school.root / "node_modules").symlink_to(NODE_MODULES)
    status, found, summary = check(school, "--strict")
    assert (status, found) == (0, {})
    verified = int(re.search(r"(\d+) verified, 0 failed, 0 not verified", summary)[1])
    assert verified >= len(PROGRAM.findall(text_of(page))) + PROGRAMS_OF_A_NEW_SITE


@pytest.mark.slow
def test_each_kind_of_question_has_an_example(school):
    follow("questions.md", school)
    assert school.build().ok
    for kind in QUESTION_KINDS.values():
        page = (school.output / "en/first-course" / kind.name / "index.html").read_text("utf-8")
        assert (kind.script or f"questions/{kind.name}") in page


def test_each_kind_of_exercise_has_an_example():
    examples = "".join(block.text for block in blocks_of("exercises.md"))
    assert [kind for kind in EXERCISE_KINDS if f"  kind: {kind}\n" not in examples] == []


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    copy = tmp_path_factory.mktemp("checkout")
    for name in ("coursegen", "themes", "scripts"):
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
    wheel = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path / "dist"]
    subprocess.run([*wheel, checkout], check=True, capture_output=True)
    environment = install(next((tmp_path / "dist").iterdir()), tmp_path / "installed")
    packaged_font = tmp_path / "installed/coursegen/recipes" / PACKAGED.name
    assert packaged_font.read_bytes().startswith(b"wOF2")
    script = []
    for block in blocks_of("tutorial.md"):
        if block.action == "run":
            script.append(block.text)
        elif block.action == "save":
            script.append(f"cat > {block.path} <<'END'\n{block.text}END\n")
        elif block.action == "add":
            script.append(f"cat >> {block.path} <<'END'\n{block.text}END\n")
    done = subprocess.run(
        ["sh", "-ec", "".join(script)],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
        timeout=200,
    )
    printed = done.stdout + done.stderr
    assert done.returncode == 0, printed
    assert "warning" not in printed
    assert "{+Then the water falls as rain.+}" in printed
    page = (tmp_path / "school/output/ar/first-course/water/index.html").read_text("utf-8")
    assert "قطرات ماء" in page
    assert "ثم يسقط الماء" in page
    assert 'data-notice="outdated"' not in page


@pytest.mark.slow
def test_the_python_call_from_a_git_url(checkout, school, tmp_path):
    environment = install(f"git+{checkout.as_uri()}", tmp_path / "installed")
    follow("commands.md", school)
    shutil.rmtree(school.output)
    script = [sys.executable, "publish.py"]
    subprocess.run(script, cwd=school.root, env=environment, check=True, timeout=200)
    assert (school.output / "ar/first-course/water/index.html").exists()
