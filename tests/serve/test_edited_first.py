"""A preview shows an edited lesson before it makes anything else."""

from coursegen.pipeline.build import Options, open_build
from coursegen.serve.target import PREVIEW, PreviewSink


def test_an_edited_lesson_its_fallback_and_its_new_file_come_first(site, tmp_path):
    folder = tmp_path / "preview"
    shown = []

    def show(paths):
        shown.append((sorted(paths), (folder / "en/c/-/print/index.html").read_text("utf-8")))

    def rebuild():
        with open_build(site.root, Options(jobs=1)) as build:
            assert build.write(PREVIEW, PreviewSink(str(folder), show)).ok

    for name in ("en/a.md", "en/b.md", "ar/b.md"):
        site.lesson(name)
    rebuild()
    site.write("courses/c/assets/data.csv", "1,2")
    site.lesson("en/a.md", "[Fresh words](data.csv)", title="Renamed")
    rebuild()

    [((asset, *pages), print_page_meanwhile)] = shown
    assert asset.startswith("-/assets/data.")
    assert pages == ["ar/c/a/index.html", "en/c/a/index.html"]
    assert "Fresh words" not in print_page_meanwhile
    assert "Fresh words" in (folder / "en/c/-/print/index.html").read_text("utf-8")
    assert "Renamed" in (folder / "en/c/b/index.html").read_text("utf-8")
