"""A fault has the line that the parser read it on, whatever else the file holds."""

import random
import textwrap

# Each has one fault, on the line that ends with HERE. Some spell it earlier too, harmlessly.
BLOCKS = [
    "A [link](gone.md). HERE",
    "`[link](gone.md)` and\n`a\nb` then\n[link](gone.md) HERE",
    "<!-- [link](gone.md) -->\n\n> - quoted\n>   [link](gone.md) HERE",
    "[a\nlabel](https://example.org\n'title') and\n![alt](gone.png) HERE",
    "| a | b |\n|---|---|\n| 1 | 2 |\n| [link](gone.md) | HERE",
    "    ![alt](gone.png)\n\n![alt](gone.png) HERE",
    '<div>\n<p title="a\nb">\n<b onclick="x">b</b> HERE\n</p></div>',
    '<div markdown="1">\n\nText.\n\n[link](gone.md) HERE\n\n</div>',
    '<p markdown="1">\nText\n[link](gone.md) HERE\n</p>',
    ":::tip\nText.\n\n:::note [link](gone.md) HERE\n:::\n:::",
    "```\n```python runn\n```\n\n```python runn HERE\npass\n```",
    "Text\nand $\\frac{1}{$ HERE",
    '<svg viewBox="0 0 1 1">\n<title>T</title>\n\n<rect onclick="x"/> HERE\n</svg>',
    "Text\nand <select> HERE",
    "[shown][ref]\nHERE [again][lost]\n\n[ref]: https://example.org\n[lost]: gone.md",
    "- item\n\n  ```sql file=gone.sql HERE\n  ```",
]


def reported_lines(site, path):
    return sorted(item.line for item in site.problems() if item.path == path)


def marked_lines(text):
    return [number for number, line in enumerate(text.split("\n"), 1) if "HERE" in line]


def test_in_a_body_and_in_yaml_in_any_order(site):
    chance, files = random.Random(5), {}
    for index in range(6):
        body = "\n\nBetween.\n\n".join(chance.choices(BLOCKS, k=20))
        files[f"courses/c/en/m{index}.md"] = f"---\ntitle: T\n---\n\n{body}\n"
        files[f"courses/c/en/y{index}.yaml"] = (
            "title: T\nquiz:\n- accept: [a]\n  q: |\n\n"
            + textwrap.indent(body, "    ")
            + "\nmarkdown: |\n"
            + textwrap.indent(body, "  ")
        )
    for path, text in files.items():
        site.write(path, text)
    problems = site.problems()
    for path, text in files.items():
        assert sorted(item.line for item in problems if item.path == path) == marked_lines(text)


def test_in_a_footnote_and_in_html(site):
    note = "# T\n\nText.[^a]\n\n[^a]: One\n    [link](gone.md) HERE\n\nMore.\n"
    html = 'title: T\nhtml: |\n  <pre>&lt;a href="gone.md"&gt;</pre>\n  <p>\n  <a href="gone.md">HERE</a></p>\n'
    site.write("courses/c/en/a.md", note)
    site.write("courses/c/en/b.yaml", html)
    assert reported_lines(site, "courses/c/en/a.md") == marked_lines(note)
    assert reported_lines(site, "courses/c/en/b.yaml") == marked_lines(html)


def test_noting_lines_changes_no_page(site):
    """A JSON string has no lines of its own, so none are noted for it."""
    pieces = [
        *BLOCKS,
        "<textarea><a b></textarea>",
        '<img alt="<b c>" src=x>',
        "<!-- <a b>",
        "List<T>",
    ]
    pieces += [
        "- a\n- ```\n  x\n  ```",
        "> ***",
        "<style>a<b c>{}</style>",
        "<div title='a\n\nb'>c</div>",
    ]
    chance = random.Random(6)
    for index in range(25):
        body = (
            "\n".join(chance.choices(pieces, k=5))
            .replace("file=gone.sql", "")
            .replace("<svg", "<g")
        )
        site.lesson(f"en/m{index}.md", body)
        site.write(f"courses/c/en/j{index}.json", {"title": "Title", "markdown": f"{body}\n"})
    assert site.build().ok
    for index in range(25):
        from_file, from_string = (
            site.page(f"en/{kind}{index}").select_one(".prose") for kind in "mj"
        )
        assert from_file.decode_contents() == from_string.decode_contents()
