import os
import re
import shutil
import socket
import subprocess
import sysconfig
import time
import venv
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urldefrag, urljoin
from urllib.request import ProxyHandler, build_opener

import pytest
import yaml
from bs4 import BeautifulSoup
from harness import REPOSITORY, SiteFolder

STARTER = REPOSITORY / "coursegen/scaffold/starter"
GITHUB = ".github/workflows/pages.yml"
NGINX = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path tmp; proxy_temp_path tmp; fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  types {{ text/html html; text/css css; text/javascript js; image/svg+xml svg; application/json json; }}
  server {{
    listen 127.0.0.1:{port};
    location / {{ return 404; }}
    location /repo/ {{ alias "{folder}/"; }}
  }}
}}
"""


@pytest.fixture
def runner(tmp_path_factory):
    """Runs a shell step in a Python that has coursegen's dependencies, but neither coursegen nor a package index."""
    home = tmp_path_factory.mktemp("runner")
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "coursegen" not in entry.name:
            (packages / entry.name).symlink_to(entry)
    variables = {
        "PATH": f"{home / 'bin'}:/usr/bin:/bin",
        "HOME": str(home),
        "PIP_NO_INDEX": "1",
        "PIP_NO_COMPILE": "0",
    }
    assert subprocess.run(
        ["python", "-c", "import coursegen"], cwd=home, env=variables, capture_output=True
    ).returncode

    def run(script, site, **more):
        options = {"cwd": site.root, "env": variables | more, "capture_output": True, "text": True}
        return subprocess.run(["bash", "-e", "-c", script], **options)

    return run


@contextmanager
def nginx(folder, port, scratch):
    (scratch / "nginx.conf").write_text(NGINX.format(port=port, folder=folder))
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    with subprocess.Popen([program, "-p", scratch, "-c", "nginx.conf", "-e", "stderr"]) as server:
        try:
            while True:
                assert server.poll() is None
                with (
                    suppress(ConnectionRefusedError),
                    socket.create_connection(("127.0.0.1", port)),
                ):
                    break
                time.sleep(0.02)
            yield
        finally:
            server.terminate()


def references(url, text):
    if url.endswith(".js"):
        return re.findall(r"""(?:from|import)\s*\(?["'](\.[^"']+)["']""", text)
    if url.endswith(".css"):
        return re.findall(r"""url\(["']?([^"')#]+)""", text)
    if url.endswith(".xml"):
        return re.findall("<loc>(.*?)</loc>", text)
    page = BeautifulSoup(text if url.endswith(("/", ".html")) else "", "html.parser")
    return [tag[name] for name in ("href", "src", "action") for tag in page.select(f"[{name}]")]


def crawl(base):
    """Fetches all that the site refers to on its own server. A missing file raises HTTPError."""
    due, seen = [base, f"{base}404.html", f"{base}sitemap.xml"], set()
    while due:
        if (url := due.pop()) not in seen and url.startswith(urljoin(base, "/")):
            seen.add(url)
            with build_opener(ProxyHandler({})).open(url) as response:
                assert response.url == url
                found = references(url, response.read().decode(errors="replace"))
            due += [urldefrag(urljoin(url, reference)).url for reference in found]
    return {url.removeprefix(base) for url in seen}


def github_steps(site, job):
    return [
        step
        for step in yaml.safe_load((site.root / GITHUB).read_text())["jobs"][job]["steps"]
        if "run" in step
    ]


def test_the_github_steps_make_a_site_that_works_under_a_sub_path(empty, runner, tmp_path, page):
    assert empty.run("init", "--languages", "en,ar,ja", "--install-from", "wheel").returncode == 0
    subprocess.run(
        "git init -q && git add -A && git checkout-index -a --prefix=../clone/",
        shell=True,
        cwd=empty.root,
    )
    clone = SiteFolder(tmp_path / "clone")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    base = f"http://127.0.0.1:{port}/repo/"
    outputs = {"${{ steps.pages.outputs.base_url }}": base.rstrip("/")}
    for step in github_steps(clone, "check") + github_steps(clone, "build"):
        done = runner(
            step["run"],
            clone,
            **{name: outputs[value] for name, value in step.get("env", {}).items()},
        )
        assert done.returncode == 0, done.stdout + done.stderr

    with nginx(clone.output, port, tmp_path):
        reached = crawl(base)
        page.goto(f"{base}ar/first-course/welcome/")
        page.locator("[data-quiz] input").nth(1).check()
        page.click("[data-quiz] [data-action=check]")
        page.wait_for_selector("[data-quiz] [data-state=correct]")
    assert page.errors == []
    lessons = {
        f"{lang}/first-course/{name}/"
        for lang in ("en", "ar", "ja")
        for name in ("welcome", "first-exercise")
    }
    assert lessons < reached
    assert {Path(path).name for path in reached} > {"main.css", "main.js"}

    clone.write("courses/first-course/en/broken.md", "---\ntitle: A\nkind: essay\n---\n")
    failed = runner(github_steps(clone, "check")[1]["run"], clone)
    assert failed.returncode == 1
    assert "::error file=courses/first-course/en/broken.md,line=3," in failed.stdout


@pytest.mark.slow
def test_the_gitlab_steps_make_a_site(empty, runner):
    assert empty.run("init", "--ci", "gitlab", "--install-from", "wheel").returncode == 0
    workflow = yaml.safe_load((empty.root / ".gitlab-ci.yml").read_text())
    script = "\n".join(
        workflow["default"]["before_script"]
        + workflow["check"]["script"]
        + workflow["pages"]["script"]
    )
    done = runner(script, empty, CI_PAGES_URL="https://example.org/repo")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "--run" not in script
    (published,) = workflow["pages"]["artifacts"]["paths"]
    assert (
        "https://example.org/repo/en/first-course/welcome/"
        in (empty.root / published / "sitemap.xml").read_text()
    )


def test_lessons_code_never_runs_with_rights_or_secrets():
    text = (STARTER / "github.yml").read_text()
    workflow = yaml.safe_load(text)
    assert "secrets." not in text
    assert "pull_request_target" not in text
    running = [
        (job, step)
        for job in workflow["jobs"].values()
        for step in job["steps"]
        if "--run" in str(step)
    ]
    ((job, step),) = running
    assert job.get("permissions", workflow["permissions"]) == {"contents": "read"}
    assert job["steps"][0]["with"] == {"persist-credentials": False}
    assert step["if"] == "github.event_name == 'pull_request'"


def test_this_repository_uses_the_same_workflow():
    ours, theirs = (path.read_text() for path in (REPOSITORY / GITHUB, STARTER / "github.yml"))
    assert re.sub(r"pip install '?\..*", "pip install -r requirements.txt", ours) == theirs


def test_actionlint_accepts_the_workflows():
    program = shutil.which(
        "actionlint", path=f"{os.environ['PATH']}:{REPOSITORY / '.venv/actionlint/bin'}"
    )
    if not program:
        pytest.skip("actionlint is not installed")
    linted = subprocess.run(
        [program, STARTER / "github.yml", *REPOSITORY.glob(".github/workflows/*")], text=True
    )
    assert linted.returncode == 0
