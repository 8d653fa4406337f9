"""A slip that would publish something private, or mark answers wrongly, stops the build."""


def errors(site):
    return [(item.path[-4:], item.line) for item in site.problems() if item.severity == "error"]


def test_a_misspelt_key_that_decides_what_is_published_or_right(site):
    site.write("courses/c/en/a.md", "---\ntitle: A\nDraft: true\n---\nNext week's test.")
    site.write("courses/c/en/b.md", "---\ntitle: B\ndrafter: Someone\n---\nText.")
    question = "- q: How much?\n  number: 9.8\n  tolerence: 0.1\n  origin: A book"
    site.write("courses/c/en/c.md", f"---\ntitle: C\nquiz:\n{question}\n---\nText.")
    assert errors(site) == [("a.md", 3), ("c.md", 6)]


def test_a_note_whose_end_or_start_is_in_doubt(site):
    site.lesson("en/a.md", ":::instructor\n::tip\nOne.\n:::\nThe answer.\n:::")
    site.lesson("en/b.md", "Text.\n\n::instructor\nThe answer.\n::")
    site.lesson("en/c.md", ":::note\nOne.\n:::\n:::\n\n`::instructor`")
    assert errors(site) == [("a.md", 9), ("b.md", 6)]


def test_a_note_with_a_longer_name_is_private(site):
    site.lesson("en/a.md", "Text.\n\n:::instructor-only\nThe answer.\n:::")
    site.build()
    assert "The answer" not in site.page("en/a").text
