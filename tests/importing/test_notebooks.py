import json
import re
from base64 import b64encode

import pytest
from harness import png
from importing.moving import Move

PICTURE = {"image/png": b64encode(png()).decode(), "text/plain": "<Figure size 1x1>"}
FRAME = (
    "<div><style>td {}</style><table><tr><th></th><th>a|b</th></tr>"
    '<tr><th rowspan="2">x</th><td>*1</td></tr><tr><td>2</td></tr></table></div>'
)


def text(source, **more):
    return {"cell_type": "markdown", "source": source.splitlines(keepends=True), **more}


def code(source, *outputs, **more):
    return {**text(source), "cell_type": "code", "outputs": outputs, **more}


def shown(data):
    return {"output_type": "display_data", "data": data}


def error(name):
    return {"output_type": "error", "ename": name, "evalue": "no"}


def notebook(*cells, language="python"):
    metadata = {"kernelspec": {"language": language}}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4}, indent=1)


# In order, each cell with the options that its block gets.
SESSION = [
    (code("%matplotlib inline\nimport math\na = [2, 1]"), "run"),
    (code("b = 1\nprint(b)"), "run"),
    (code("b = b + 1"), "run continue"),
    (code("[a for a in range(3)]"), "run"),
    (code("def f(b):\n    return b * math.pi"), "run continue"),
    (code("1 / 0", error("ZeroDivisionError")), "run fails"),
    (code("print 1", error("SyntaxError")), "run fails"),
    (code("(7\n% 2)"), "run"),
    (code("files = !ls"), ""),
    (code("len(files)"), ""),
    (code("import torch\na.sort()"), ""),
    (code("a[0]"), ""),
    (code("import torch, json as j"), ""),
    (code("j.dumps(1)"), "run"),
    (code("j.dumps(2)"), "run continue"),
    (code("a = 3"), "run"),
    (code("a"), "run continue"),
    (code("never_defined"), ""),
    (code("open('data/marks.csv').read()"), "run files=assets/data/marks.csv"),
    (code("open('https://example.org/a.csv')"), ""),
    (code("open('../secret.txt')"), ""),
    (code("open('new.txt', 'w').close()"), "run"),
    (code("open('new.txt').read()"), "run continue"),
]


@pytest.fixture(scope="module")
def move(tmp_path_factory):
    folder = tmp_path_factory.mktemp("notebooks")
    (folder / "secret.txt").write_text("secret")
    files = {
        "README.md": "# Sums\n",
        "data/marks.csv": "1,2\n",
        "10-session.ipynb": notebook(text("# Session"), *(cell for cell, _ in SESSION)),
        "2-outputs.ipynb": notebook(
            text("< [Start](index.ipynb) | [Next](10-session.ipynb) >"),
            text("A notice."),
            text("# Outputs\n\nIf $ x $ is [next](10-session.ipynb#Session):\n\n```\nnever closed"),
            text("![A](attachment:a.png)", attachments={"a.png": PICTURE}),
            code(
                "1",
                {"output_type": "stream", "text": ["10%\r\x1b[1m100%\x1b[0m\n"]},
                shown({"text/plain": "1"}),
                shown(PICTURE),
                shown({"text/html": FRAME, "text/plain": "frame"}),
                shown({"application/javascript": "alert(1)"}),
            ),
            code("answer = 42", metadata={"tags": ["remove-cell"]}),
        ),
        "index.ipynb": notebook(text("# Start")),
        "more/r.ipynb": notebook(code("x <- 1"), language="R"),
        "more/damaged.ipynb": '{"cells": 3}',
        "more/z.ipynb": notebook(text("# Last")),
    }
    return Move(folder, files).run()


def test_notebooks_are_in_the_order_of_their_names(move):
    assert move.settings["title"] == "Sums"
    assert move.settings["sections"] == [
        {"lessons": ["index", "2-outputs", "10-session"]},
        {"id": "more", "title": "More", "lessons": ["more/r", "more/z"]},
    ]
    assert move.listed("Files that cannot be read")[0].startswith("more/damaged.ipynb:1")


def test_a_cell_runs_only_if_it_can_and_continues_only_if_it_must(move):
    lesson = move.text("en/10-session.md")
    assert re.findall(r"(?m)^```python ?(.*)", lesson) == [options for _, options in SESSION]
    assert "%matplotlib" not in lesson
    assert "run\nimport json as j\nj.dumps(1)\n" in lesson
    assert "open('marks.csv')" in lesson
    assert "```r\nx <- 1\n```" in move.text("en/more/r.md")


def test_a_cell_that_cannot_run_is_named_at_its_line(move):
    _, line, reason = move.listed("Cells that cannot run")[0].split(":")
    typed = (move.old.root / "10-session.ipynb").read_text().split("\n")
    assert "files = !ls" in typed[int(line) - 1]
    assert reason == " it has a magic or a shell line"


def test_text_tables_and_pictures_come_over(move):
    assert move.text("en/2-outputs.md") == (
        "# Outputs\n\nA notice.\n\nIf $x$ is [next](10-session.md#session):\n\n```\nnever closed\n```\n\n"
        "![A](assets/2-outputs-1.png)\n\n```python run\n1\n```\n\n```output\n100%\n1\n```\n\n"
        "![](assets/2-outputs-2.png)\n\n|  | a\\|b |\n| --- | --- |\n| x | \\*1 |\n|  | 2 |\n"
    )
    assert (move.site.root / "courses/c/assets/2-outputs-2.png").read_bytes() == png()
    assert move.listed("Outputs that need")[0].endswith("application/javascript")
