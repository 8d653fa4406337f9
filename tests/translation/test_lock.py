import os
import subprocess

import pytest

from coursegen.cli import main


@pytest.fixture
def git(site):
    def run(*arguments):
        options = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        environment = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull}
        return subprocess.run(
            ["git", *options, *arguments], cwd=site.root, env=environment, capture_output=True
        )

    def merge(*changes):
        """Makes each change on a branch of its own, and returns the status of the last merge."""
        run("init", "-b", "main")
        for number, change in enumerate([lambda: None, *changes]):
            run("checkout", "-B", f"branch-{number}", *["branch-0"] * bool(number))
            change()
            run("add", ".")
            assert run("commit", "-m", "Change").returncode == 0
        return [run("merge", f"branch-{number}").returncode for number in range(1, len(changes))]

    return merge


def test_git_merges_work_on_neighbouring_lessons_and_languages(i18n, git):
    for path in ("en/a.md", "en/b.md", "en/c.md", "ar/a.md", "bg/a.md"):
        i18n.site.lesson(path)
    i18n.succeed("accept")
    i18n.site.lesson("en/a.md", "Changed.")
    i18n.site.lesson("en/d.md")

    def translate(lang, lesson):
        return lambda: (
            i18n.site.lesson(f"{lang}/{lesson}.md", "Done."),
            i18n.succeed("accept", f"c/{lesson}", "--lang", lang),
        )

    done = [("ar", "a"), ("ar", "b"), ("ar", "c"), ("bg", "a"), ("bg", "b")]
    assert git(*(translate(*each) for each in done)) == [0] * 4
    assert [name for name, state in sorted(i18n.states().items()) if state == "current"] == [
        "/".join(d) for d in done
    ]


def test_a_conflict_is_located_and_keeping_both_sides_resolves_it(tea, git):
    def revise(old, new):
        return lambda: (tea.edit("en/tea.md", old, new), tea.succeed("accept", "tea"))

    assert git(revise("a drink", "a hot drink"), revise("spoon", "pinch")) == [1]
    lines = tea.read("translations.lock").split("\n")
    number = next(number for number, line in enumerate(lines, 1) if line.startswith("<<<<<<<"))
    assert [(item.path, item.line, item.code) for item in tea.site.problems()] == [
        ("courses/c/translations.lock", number, "lock-conflict")
    ]
    assert tea.run("accept").status == 1 and tea.read("translations.lock").split("\n") == lines

    tea.site.write(
        "courses/c/translations.lock", "\n".join(line for line in lines if line[:1] not in "<=>")
    )
    assert tea.states()["bg/tea"] == "current"
    tea.succeed("accept", "tea")
    assert tea.states()["bg/tea"] == "current" and tea.read("translations.lock").count('"bg"') == 1


def test_a_union_merge_needs_no_hand(tea, git):
    tea.site.write(".gitattributes", "translations.lock merge=union\n")
    (tea.site.root / "courses/c/translations.lock").unlink()
    tea.site.write("courses/c/ar/tea.md", tea.read("bg/tea.md"))
    assert git(
        *(lambda lang=lang: tea.succeed("accept", "tea", "--lang", lang) for lang in ("ar", "bg"))
    ) == [0]
    assert tea.states() == {"en/tea": "source", "ar/tea": "current", "bg/tea": "current"}


def test_a_version_1_lock_stays_current(tea):
    """These hashes are in users' repositories. If this fails, the change needs a new lock version."""
    parts = (
        '"parts":{"title":"3515affe90","section:":"2f9536f042","section:Water":"57a3fa8313",'
        '"section:Leaves":"23f940acab","question:1":"ef88df2be7.79e088","takeaways":"05d9e6a94e","exercise":"d99ad56c4b"}'
    )
    tea.site.write(
        "courses/c/translations.lock",
        f'{{"version":1}}\r\n{{"lang":"bg","lesson":"tea",{parts},"later":1}}',
    )
    assert tea.states()["bg/tea"] == "current"


@pytest.mark.parametrize(
    ("text", "line"), [('{"version":2}', 1), ('{"version":1}\n\n{"lang":', 3), ("[]", 1)]
)
def test_a_lock_that_cannot_be_read_is_left_alone(tea, text, line):
    tea.site.write("courses/c/translations.lock", text)
    outcome = tea.run("accept")
    assert outcome.status == 1 and f"translations.lock:{line}: error[bad-lock]" in outcome.err
    assert tea.read("translations.lock") == text


def test_accepting_again_changes_nothing(tea):
    before = tea.read("translations.lock")
    assert (
        tea.succeed("accept") == "Accepted 0 translations.\n"
        and tea.read("translations.lock") == before
    )


def test_two_branches_each_bring_half_of_a_lesson(tea, git):
    tea.site.write(".gitattributes", "translations.lock merge=union\n")
    tea.edit("en/tea.md", "a drink", "a hot drink")
    tea.edit("en/tea.md", "spoon", "pinch")

    def review(word):
        def change():
            tea.export("bg", "../work.po")
            tea.fill(lambda message: word in message.id and f"Б {message.id}", "../work.po")
            tea.succeed("import", "../work.po")

        return change

    assert git(review("hot"), review("pinch")) == [0]
    assert tea.states()["bg/tea"] == "current" and tea.site.problems() == []
    assert not tea.site.page("bg/tea").select("[data-notice=outdated]")


def test_two_branches_each_import_a_language(tea, git):
    sections = "sections:\n  - title: Brewing\n    lessons: [tea]\n"
    tea.site.write(".gitattributes", "translations.lock merge=union\n")
    tea.site.write("coursegen.yaml", "title: School\n")
    tea.site.write("courses/c/course.yaml", f"title: Drinks\noutcomes: [Brew]\n{sections}")

    def translate(lang):
        def change():
            tea.export(lang, "../work.po")
            tea.fill(lambda message: f"{lang} {message.id}", "../work.po")
            tea.succeed("import", "../work.po")

        return change

    assert git(translate("de"), translate("fr")) == [0]
    states = tea.states()
    assert tea.site.problems() == []
    for lang in ("de", "fr"):
        assert states[f"{lang}/_course"] == states[f"{lang}/tea"] == "current"
        page = tea.site.page(f"{lang}/").get_text()
        assert all(f"{lang} {text}" in page for text in ("School", "Drinks", "Brew", "Brewing"))


def test_the_titles_of_a_language_that_is_not_listed_yet_are_kept(tea):
    tea.site.write("coursegen.yaml", "languages: [en, bg]\n")
    tea.site.write("courses/c/course.yaml", "title: Drinks\n")
    tea.site.write("courses/c/course.pt-BR.yaml", "title: Bebidas\n")
    assert tea.export("pt-BR")["Drinks"] == ("Bebidas", False)
    tea.site.write("courses/c/course.pt-BR.yaml", "title: [Bebidas]\n")
    assert "wrong-type" in tea.run("export", "--lang", "pt-BR", "-o", "other.po").err


def test_a_title_in_a_languages_own_file_stays_with_its_section(tea):
    tea.site.lesson("en/cups.md")
    sections = [{"title": "Brewing", "lessons": ["tea"]}, {"title": "Serving", "lessons": ["cups"]}]
    tea.site.write("courses/c/course.yaml", {"sections": sections})
    tea.export("bg")
    tea.fill({"Brewing": "Варене"})
    tea.succeed("import", "work.po")
    assert tea.read("course.bg.yaml") == "section-title:Brewing: Варене\n"
    tea.site.write("courses/c/course.yaml", {"sections": sections[::-1]})
    assert tea.export("bg")["Brewing"][0] == "Варене"
    tea.site.write("courses/c/course.old.yaml", "sections: {}\n")
    tea.site.write("courses/c/course.bg.yaml", "titel: Напитки\n")
    assert [(each.code, each.line) for each in tea.site.problems()] == [("unknown-key", 1)]


def test_a_finished_draft_that_is_accepted_by_name_is_counted(site, i18n):
    site.lesson("en/a.md")
    site.write("coursegen.yaml", "languages: [en, bg]")
    assert main(["new", "translation", "c/a", "--lang", "bg", str(site.root)]) == 0
    site.lesson("bg/a.md", "Текст.", title="Заглавие")
    assert i18n.succeed("accept", "a", "--lang", "bg").endswith("Accepted 1 translation.\n")
