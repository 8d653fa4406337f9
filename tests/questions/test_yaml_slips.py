"""YAML that loses part of a text, or splits a number, is reported. Other YAML is not."""

CHOICE = "q: Which?\n  answer: 0\n  "
TYPED = "accept: [a]\n  "
SLIPS = {
    TYPED + "q: What does # start?": "warning",
    TYPED + "q: ما الذي يبدأ بعلامة # في بايثون؟": "warning",
    TYPED + "q: What does #include do?": "warning",
    TYPED + "q: Name the sign #": "warning",
    TYPED + "q: So?\n  why: Lines that start with # are comments": "warning",
    TYPED + "q: So?\n  why: #1 is the reason": "warning",
    CHOICE + "options:\n  - White\n  - The colour #fff": "warning",
    "q: White?\n  accept:\n  - color #fff": "error",
    CHOICE + "options: [1,000, 2,500]": "error",
    CHOICE + "options: [1,000,2,500]": "error",
    CHOICE + "options: [1,5 kg, 2,7 kg]": "error",
    "q: Pi?\n  accept: [3,14]": "error",
    "q: Many?\n  accept: [1,234,567]": "error",
}
SOUND = [
    TYPED + 'q: "What does # start?"',
    TYPED + "q: What is C#? # is this too easy?",
    TYPED + "q: Name it  # two spaces make a comment.",
    TYPED + "q: Name it #TODO",
    TYPED + "q: Name it # Ask about this.",
    TYPED + "q: |\n    What does # start?",
    "q: Which?\n  options:\n  - a # right\n  - b # wrong\n  answer: 0 #first",
    "q: Which?\n  options: [a, b, c]\n  answer: [1,2]",
    "q: Which?\n  options: [a, b, c]\n  answer: [0,1, 2]",
    CHOICE + "options: [1,2]",
    CHOICE + "options: [100,200,300]",
    CHOICE + 'options: ["1,000", "2,500"]',
    "q: Prime?\n  accept: [2, 3]",
    "q: Prime?\n  accept: [2,3,5]",
]


def test_each_slip_is_reported_at_its_line_and_nothing_else_is(site):
    expected = {}
    for index, question in enumerate([*SLIPS, *SOUND]):
        text = f"---\ntitle: T\nsizes: [1,000, 2] #mine\nquiz:\n- {question}\n---\n"
        site.write(f"courses/c/en/{index}.md", text)
        if question in SLIPS:
            line = 5 + question.count("\n")
            expected[f"courses/c/en/{index}.md"] = (line, SLIPS[question], "needs-quotes")
    problems = site.problems()
    assert {item.path: (item.line, item.severity, item.code) for item in problems} == expected
    assert all("in quotes" in item.hint for item in problems)
