"""`i18n translate`, against a stand-in server, and against a real one if one is named."""

import json
import os
import random
import re
import socket
import ssl
import subprocess
import sys
import threading
import time
from pathlib import Path
from zipfile import ZipFile

import pytest
import yaml
from harness import COMMAND, snapshot
from translation.stand_in import Answer, completion, shouted, stand_in

from coursegen.cli import main, report
from coursegen.translation.machine import chat
from coursegen.translation.segmenting import segment_text

KEY = "sk-not/a-real-key-0123456789"
COOL = "Let it cool a little."


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv(chat.KEY_VARIABLE, raising=False)
    monkeypatch.setattr(chat, "_FIRST_PAUSE", 0.0001)
    with stand_in() as running:
        yield running


@pytest.fixture
def translate(i18n, server):
    def run(*more, lang="bg"):
        server.asked.clear()
        return i18n.run(
            "translate", "--lang", lang, "--endpoint", server.url, "--model", "m", *more
        )

    return run


@pytest.fixture
def changed(tea):
    """One paragraph of the source is newer than its translation."""
    tea.edit("en/tea.md", COOL, "Let it cool for a minute.")
    return tea


def passages(server):
    return [asked.passage for asked in server.asked]


def notices(i18n, page):
    assert i18n.site.problems() == []
    return [notice["data-notice"] for notice in i18n.site.page(page).select("[data-notice]")]


def in_turn(*answers):
    """Then the usual."""
    remaining = iter(answers)
    return lambda asked: next(remaining, None)


def test_an_edited_paragraph_costs_one_message_for_each_translation(tea, server, translate):
    tea.site.lesson("en/cups.md", "Rinse the cups.")
    every = ["--lang", "ar", "--lang", "zh"]
    assert translate(*every).status == 0
    before = {lang: tea.read(f"{lang}/tea.md") for lang in ("bg", "ar", "zh")}
    tea.edit("en/tea.md", COOL, "Let it cool for a minute.")

    assert translate(*every).status == 0
    assert passages(server) == ["Let it cool for a minute."] * 3
    for asked, name in zip(server.asked, ("Bulgarian", "Arabic", "Chinese"), strict=True):
        assert f"from English (en) into {name}" in asked.turns[0]
        assert (asked.path, asked.model, asked.authorization) == ("/v1/chat/completions", "m", None)
    told = server.asked[0].turns[0]
    assert all(each in told for each in ("Lesson: Tea", "Section: Water", "Оставете я да изстине."))
    for lang, text in before.items():
        old = "Оставете я да изстине." if lang == "bg" else COOL.upper()
        assert tea.read(f"{lang}/tea.md") == text.replace(old, "LET IT COOL FOR A MINUTE.")
    assert set(tea.states().values()) == {"source", "machine"}
    assert translate(*every).status == 0
    assert server.asked == []


def test_a_new_paragraph_and_a_reworded_question_are_all_that_is_sent(tea, server, translate):
    tea.edit("en/tea.md", COOL, f"{COOL}\n\nPour slowly.")
    tea.edit("en/tea.md", "Which leaf?", "Which leaf is darker?")
    assert translate().status == 0
    assert sorted(passages(server)) == ["Pour slowly.", "Which leaf is darker?"]
    assert "изстине.\n\nPOUR SLOWLY.\n\n```python\n# загрейте" in tea.read("bg/tea.md")
    assert tea.states()["bg/tea"] == "machine"


def test_options_that_only_moved_keep_their_words_and_their_key(tea, server, translate):
    tea.edit("en/tea.md", "[Green, Black]\n    answer: 1", "[Black, Green]\n    answer: 0")
    assert translate().status == 0
    assert server.asked == []
    [question] = yaml.safe_load(tea.read("bg/tea.md").split("---")[1])["quiz"]
    assert question["options"] == ["Черен", "Зелен"]
    assert tea.states()["bg/tea"] == "current"


def test_options_that_were_moved_by_hand_too_are_left_alone(tea, server, translate):
    tea.edit("en/tea.md", "[Green, Black]\n    answer: 1", "[Black, Green]\n    answer: 0")
    tea.edit("bg/tea.md", "[Зелен, Черен]", "[Черен, Зелен]")
    assert "edited by hand" in translate().err
    assert server.asked == []
    assert "[Черен, Зелен]" in tea.read("bg/tea.md")


def test_a_question_that_replaces_another_is_translated_whole(tea, server, translate):
    tea.edit(
        "en/tea.md",
        "Which leaf?\n    options: [Green, Black]",
        "How hot?\n    options: [Mild, Very]",
    )
    assert translate().status == 0
    assert sorted(passages(server)) == ["How hot?", "Mild", "Very"]
    assert tea.states()["bg/tea"] == "machine"


@pytest.mark.slow
def test_readers_and_status_are_told_until_it_is_accepted_by_name(changed, translate):
    changed.site.write("courses/c/en/_glossary.yaml", "- {id: pot, term: pot, definition: A jar.}")
    translate("--lang", "ar")
    assert notices(changed, "bg/tea") == ["machine"]
    assert notices(changed, "en/tea") == []
    [glossary] = changed.site.output.glob("bg/c/**/glossary/index.html")
    assert 'data-notice="machine"' in glossary.read_text("utf-8")
    assert "bg: machine translation awaits review in 2 of" in changed.succeed("status")

    assert "it was not named" in changed.run("accept").err
    assert "its language was not named" in changed.run("accept", "tea").err
    changed.edit("en/tea.md", "Tea is a drink.", "Tea is a hot drink.")
    assert notices(changed, "bg/tea") == ["machine", "outdated"]
    rows = json.loads(changed.succeed("status", "tea", "--lang", "bg", "--format", "json"))
    assert [(row["state"], row["machine"]) for row in rows] == [("outdated", True)]

    changed.succeed("accept", "tea", "--lang", "bg")
    assert changed.states()["bg/tea"] == "current"
    assert notices(changed, "bg/tea") == []
    assert "machine" in notices(changed, "ar/tea")


@pytest.mark.slow
def test_no_mark_that_counts_rests_on_a_machines_words(i18n, translate):
    def write(*texts):
        def quiz(place):
            return [{"q": f"{text} {place}", "options": ["a", "b"], "answer": 0} for text in texts]

        puzzle = {"kind": "order", "prompt": f"{texts[-1]} puzzle", "items": ["a", "b"]}
        i18n.site.lesson("en/a.md", quiz=quiz("lesson"), exercise=puzzle)
        i18n.site.write("courses/c/en/_assessments.yaml", {"final": quiz("final")})

    def translated():
        """What the site, a package and a bank have in capitals, as the stand-in translates."""
        assert i18n.site.build().ok
        for name, file in (("scorm", "c.zip"), ("moodle", "c.xml")):
            assert main(["export", name, "--lang", "bg", "-o", file]) == 0
        with ZipFile("c.zip") as package:
            pages = [package.read(name) for name in package.namelist() if name.endswith(".html")]
        site = [path.read_bytes() for path in i18n.site.output.glob("bg/**/*.html")]
        texts = [b"".join(each).decode() for each in (site, pages, [Path("c.xml").read_bytes()])]
        return [set(re.findall(r"(?:OLD|NEW) [A-Z]+", text)) for text in texts]

    write("old")
    translate()
    i18n.succeed("accept", "a", "_assessments", "--lang", "bg")
    write("old", "new")
    translate()
    reviewed = {"OLD LESSON", "OLD FINAL"}
    practice = {"NEW LESSON", "NEW PUZZLE"}
    assert translated() == [reviewed | practice, reviewed, reviewed]

    lock = i18n.read("translations.lock")
    i18n.site.write("courses/c/translations.lock", re.sub(r'"unreviewed":\[.*?\],', "", lock))
    assert translated() == [{"OLD LESSON"} | practice, set(), set()]

    i18n.succeed("accept", "a", "_assessments", "--lang", "bg")
    assert translated() == [reviewed | practice | {"NEW FINAL"}] * 3


def test_a_courses_own_texts_have_the_notice_too(tea, translate):
    tea.site.write("courses/c/course.yaml", "title: Hot drinks\n")
    tea.site.write("courses/d/en/a.md", "---\ntitle: A\n---\nText.")
    translate("c/_course")

    def marked():
        assert tea.site.build().ok
        pages = tea.site.output.rglob("index.html")
        found = [page for page in pages if 'data-notice="machine"' in page.read_text("utf-8")]
        return {page.parent.relative_to(tea.site.output).as_posix() for page in found}

    assert marked() == {"bg", "bg/c"}
    tea.succeed("accept", "c/_course", "--lang", "bg")
    assert marked() == set()


def test_a_persons_outdated_words_are_set_aside_and_a_machines_are_not(tea, translate):
    for old, new in (("is a drink", "is a hot drink"), ("a hot drink", "a fine drink")):
        tea.edit("en/tea.md", old, new)
        assert ("set-aside" in translate().out) == ("hot" in new)
    [copy] = tea.site.root.glob("set-aside/c/bg/*")
    assert "Чаят е напитка." in copy.read_text("utf-8")


def test_a_reviewer_can_accept_it_message_by_message(changed, translate):
    changed.edit("en/tea.md", "Tea is a drink.", "Tea is a hot drink.")
    translate()
    fuzzy = [source for source, (_, is_fuzzy) in changed.export("bg").items() if is_fuzzy]
    assert fuzzy == ["Tea is a hot drink.", "Let it cool for a minute."]
    changed.fill({"Tea is a hot drink.": "Чаят е топла напитка."})
    changed.succeed("import", "work.po")
    assert changed.states()["bg/tea"] == "machine"
    changed.fill({"Let it cool for a minute.": "LET IT COOL FOR A MINUTE."})
    changed.succeed("import", "work.po")
    assert changed.states()["bg/tea"] == "current"


def test_words_updated_by_hand_but_not_yet_accepted_stay(changed, server, translate):
    changed.edit("bg/tea.md", "да изстине.", "да изстине за минута.")
    changed.edit("en/tea.md", "Tea is a drink.", "Tea is a hot drink.")
    assert "translated 1 message, 1 left for a person" in translate().out
    assert passages(server) == ["Tea is a hot drink."]
    assert "edited by hand" in translate().err
    assert server.asked == []
    assert "да изстине за минута." in changed.read("bg/tea.md")


def test_words_written_while_the_model_works_stay(changed, server, translate):
    server.answer = lambda asked: changed.edit("bg/tea.md", "да изстине.", "за минута.")
    assert "translated 0 messages" in translate().out
    assert "Оставете я за минута." in changed.read("bg/tea.md")


def test_a_translation_that_was_never_accepted_is_only_filled_in(i18n, server, translate):
    i18n.site.lesson("en/a.md", "First one.\n\nSecond one.", summary="In short.")
    i18n.site.lesson("bg/a.md", "Първо и второ.", title="Заглавие")
    assert translate().status == 0
    assert passages(server) == ["In short."]
    assert i18n.read("bg/a.md").endswith("---\nПърво и второ.\n")
    assert i18n.states()["bg/a"] == "untracked"
    i18n.site.build()
    assert i18n.site.page("bg/a").select("[data-notice=machine]")


def test_code_formulas_links_and_keys_are_beyond_the_model(i18n, server, translate):
    fixed = [
        "`a $ b`",
        "``x`y``",
        r"$e^x \text{ if so}$",
        "(https://example.org/a_(b))",
        "https://example.org/bare",
        "<kbd>ctrl</kbd>",
        '<span class="big">',
        "[ref]",
        "[^note]",
        "⟦1⟧",
    ]
    body = "See {} and {} or {}, [this]{} at {} with {} {}so</span>, [that]{}{} as {}.".format(
        *fixed
    )
    body += "\n\n```python\nprint('code')\n```\n\n[ref]: https://example.org/ref\n\n[^note]: Below."
    quiz = [
        {"q": "Pick one.", "options": ["Left", "Right"], "answer": 1},
        {"q": "Name it.", "accept": ["oxygen"]},
        {"cloze": "Ice is {{cold}}."},
    ]
    i18n.site.lesson("en/a.md", body, quiz=quiz)
    outcome = translate()
    assert outcome.status == 0, outcome.err
    assert "2 left for a person" in outcome.out
    written = i18n.read("bg/a.md")
    assert "SEE `a $ b` AND" in written
    assert [piece for piece in [*fixed, "print('code')"] if piece not in written] == []
    assert not any(word in " ".join(passages(server)) for word in ("oxygen", "cold", "print"))
    assert "answer" not in written


def test_the_glossary_goes_first_and_only_its_relevant_terms_are_sent(i18n, server, translate):
    terms = [{"id": name, "term": name, "definition": "A thing."} for name in ("kettle", "spoon")]
    i18n.site.write("courses/c/en/_glossary.yaml", terms)
    i18n.site.lesson("en/a.md", "Kettles sing.")
    server.answer = lambda asked: {"kettle": "чайник"}.get(asked.passage)
    translate()
    [told] = [asked.turns[0] for asked in server.asked if asked.passage == "Kettles sing."]
    assert "kettle = чайник" in told
    assert "spoon" not in told


@pytest.mark.parametrize(
    ("bad", "fault"),
    [
        ("Сложете 2 лъжици.", "has lost ⟦1⟧"),
        ("Сложете 2 `two` лъжици.", "has lost ⟦1⟧"),
        ("Сложете 2 ⟦1⟧ ⟦2⟧.", "adds '⟦2⟧'"),
        ("Сложете 2 ⟦1⟧ $x$.", "adds '$x$'"),
        ("Сложете 2 ⟦1⟧ <script>", "adds '<script>'"),
        ("Сложете 2 ⟦1⟧ [тук](/x).", "adds '/x'"),
        ("Сложете 3 ⟦1⟧.", "has changed a number"),
        ("Сложете\x07 2 ⟦1⟧.", "control character"),
        ("Here it is:\n\nСложете 2 ⟦1⟧.", "more than the passage"),
        ("Do you add 2 ⟦1⟧ spoons.", "is not translated"),
        ("", "has no words"),
        (completion("Сложете 2 ⟦1⟧", "length"), "cut short"),
        (Answer(200, "<html>"), "not a chat completion"),
        (Answer(400, "too long"), "HTTP 400 (too long)"),
    ],
)
def test_a_bad_reply_is_retried_then_left_and_counted(tea, server, translate, bad, fault):
    tea.edit("en/tea.md", "Which leaf?", "Do you add 2 `one` spoons?")
    before = snapshot(tea.site.root / "courses")
    server.answer = lambda asked: bad
    outcome = translate()
    assert (outcome.status, len(server.asked)) == (1, 3)
    assert "1 failed" in outcome.out
    assert fault in outcome.err
    assert snapshot(tea.site.root / "courses") == before


def test_a_failed_message_holds_up_no_other(i18n, server, translate):
    i18n.site.write("courses/c/en/_glossary.yaml", "- {id: pot, term: pot, definition: Hard.}")
    i18n.site.lesson("en/a.md", "A pot.\n\nHard.")
    server.answer = lambda asked: {"Hard.": ""}.get(asked.passage)
    assert "translated 3 messages, 2 failed" in translate().out
    assert any("pot = POT" in asked.turns[0] for asked in server.asked)
    assert i18n.read("bg/a.md").endswith("A POT.\n\nHard.\n")


def test_a_retry_says_what_was_wrong(tea, server, translate):
    tea.edit("en/tea.md", COOL, "Call `cool` now.")
    server.answer = in_turn("Извикайте.", "<think>So.\n\nYes.</think>\nИзвикайте ⟦١⟧.")
    assert translate().status == 0
    assert "has lost ⟦1⟧" in server.asked[1].turns[-1]
    assert "Извикайте `cool`.\n" in tea.read("bg/tea.md")


def test_it_waits_as_long_as_it_is_asked_to(changed, server, translate):
    times = []
    answers = in_turn(Answer(429, headers=[("Retry-After", "0.1")]), Answer(503), Answer(0))
    server.answer = lambda asked: times.append(time.monotonic()) or answers(asked)
    assert translate().status == 0
    assert len(times) == 4
    assert times[1] - times[0] >= 0.1


@pytest.mark.parametrize(
    ("answer", "requests", "said"),
    [
        (Answer(429), 7, "tried 7 times"),
        (
            Answer(429, headers=[("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT")]),
            1,
            "asks to wait",
        ),
        (Answer(404), 1, "Check --endpoint"),
        ("", 60, "20 messages in a row"),
    ],
)
def test_a_hopeless_run_stops(i18n, server, translate, answer, requests, said):
    i18n.site.lesson("en/a.md", "\n\n".join(f"Step {number}." for number in range(25)))
    server.answer = lambda asked: answer
    outcome = translate("--jobs", "1")
    assert (outcome.status, len(server.asked)) == (1, requests)
    assert said in outcome.err


def test_no_more_requests_are_under_way_than_jobs(i18n, server, translate, monkeypatch):
    i18n.site.lesson("en/a.md", "\n\n".join(f"Step {number}." for number in range(8)))
    together = threading.Barrier(3, timeout=30)
    places = threading.Semaphore(3)

    def answer(asked):
        if not places.acquire(blocking=False):
            return Answer(404)
        together.wait()
        places.release()
        return None

    server.answer = answer
    monkeypatch.setattr(report, "_SECONDS_BEFORE_BAR", 0)
    monkeypatch.setattr(report, "_SECONDS_BETWEEN_DRAWS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    outcome = translate("--jobs", "3")
    assert outcome.status == 0
    assert "█ 9/9" in outcome.err


@pytest.mark.slow
def test_a_killed_run_is_not_paid_for_twice(i18n, server, translate):
    i18n.site.lesson("en/a.md", "One.\n\nTwo.\n\nThree.")
    options = ["--lang", "bg", "--endpoint", server.url, "--model", "m", "--jobs", "1"]
    server.answer = lambda asked: process.kill() or Answer(0) if asked.passage == "Two." else None
    with subprocess.Popen([*COMMAND, "i18n", "translate", *options]) as process:
        assert process.wait(120) != 0
    with open(".coursegen/replies.jsonl", "a") as file:
        file.write('{"model":"m","ne')
    server.answer = shouted
    assert "would send 2 messages" in translate("--dry-run").out
    assert translate().status == 0
    assert sorted(passages(server)) == ["Three.", "Two."]
    assert i18n.read("bg/a.md").endswith("ONE.\n\nTWO.\n\nTHREE.\n")


def test_what_came_before_a_stop_is_written(i18n, server, translate):
    i18n.site.lesson("en/a.md", "One.\n\nTwo.")
    server.answer = in_turn(None, None, Answer(401))
    assert translate("--jobs", "1").status == 1
    assert i18n.read("bg/a.md").endswith("ONE.\n\nTwo.\n")
    assert translate().status == 0
    assert passages(server) == ["Two."]
    assert i18n.states()["bg/a"] == "machine"


def test_a_dry_run_counts_and_touches_nothing(changed, server, translate):
    before = snapshot(changed.site.root)
    assert translate("--dry-run").out == "bg: would send 1 message, 6 words.\n"
    assert changed.succeed("translate", "--lang", "bg", "--dry-run").startswith("bg: would send 1")
    assert (server.asked, snapshot(changed.site.root)) == ([], before)


@pytest.mark.parametrize(
    "answer",
    [None, f"Ключът е {KEY}.", Answer(401, f"Bad key {KEY}"), Answer(400, KEY.replace("/", "\\/"))],
)
def test_the_key_is_in_no_file_or_message(changed, server, translate, monkeypatch, answer):
    monkeypatch.setenv(chat.KEY_VARIABLE, f"{KEY}\n")
    server.answer = lambda asked: answer
    outcome = translate()
    assert outcome.status == int(answer is not None)
    assert server.asked[0].authorization == f"Bearer {KEY}"
    everything = f"{outcome} {snapshot(changed.site.root)} {[each.turns for each in server.asked]}"
    assert "real-key" not in everything


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(changed, server, translate, monkeypatch, status):
    monkeypatch.setenv(chat.KEY_VARIABLE, KEY)
    server.answer = lambda asked: Answer(status, headers=[("Location", f"{server.url}/other")])
    assert "Redirects are never followed" in translate().err
    assert len(server.asked) == 1


def test_wrong_usage_sends_nothing(changed, server, translate, monkeypatch):
    assert "--endpoint" in changed.run("translate", "--lang", "bg", "--model", "m").err
    assert translate("--jobs", "0").status == 2
    assert translate("--endpoint", server.url.removeprefix("http://")).status == 2
    outcome = translate("--endpoint", server.url.replace("//", "//me:secret@"))
    assert (outcome.status, "secret" in outcome.err) == (2, False)
    monkeypatch.setenv(chat.KEY_VARIABLE, "two\nlines")
    outcome = translate()
    assert (outcome.status, "lines" in outcome.err, server.asked) == (2, False, [])


def test_a_key_needs_https_beyond_this_computer(changed, server, translate, monkeypatch):
    monkeypatch.setenv(chat.KEY_VARIABLE, KEY)
    monkeypatch.setattr(chat, "_is_loopback", lambda host: False)
    assert "unencrypted" in translate().err
    assert server.asked == []


@pytest.mark.slow
@pytest.mark.skipif(
    "COURSEGEN_TEST_ENDPOINT" not in os.environ, reason="COURSEGEN_TEST_ENDPOINT names no server"
)
def test_the_protocol_with_a_real_server(i18n):
    i18n.site.lesson("en/a.md", "Good morning.", title="Water is cold")
    server = ["--endpoint", os.environ["COURSEGEN_TEST_ENDPOINT"]]
    model = ["--model", os.environ.get("COURSEGEN_TEST_MODEL", "any")]
    outcome = i18n.run("translate", "--lang", "fr", *server, *model, "--jobs", "1")
    # A small model may fail a message, but the server must understand each request.
    assert "coursegen: error" not in outcome.err
    assert "HTTP" not in outcome.err
    [row] = json.loads(i18n.succeed("status", "--lang", "fr", "--format", "json"))
    assert row["machine"]


def test_words_that_skip_the_parser_keep_the_layout():
    lines = ["Text", "a | b", "", "# Head", "---", "- item", "> quote", ": term", "| a | b |"]
    lines += ["|---|---|", ":::note Title", "$$", "\\begin{align}", "\\[", "```", "<p>Text</p>"]
    pieces = ["a", " ", "|", "$", "$$", "`", "\\", "\\]", "\\end{align}", "<div>", "#", ":::"]
    choose = random.Random(1).choices
    skipped = 0
    for _ in range(1500):
        text = segment_text("\n".join(choose(lines, k=4)), "markdown")
        for number, segment in enumerate(text.segments):
            words = "".join([*choose(pieces), "a", *choose(pieces, k=2)]).strip()
            if segment.can_hold(words):
                skipped += 1
                assert (
                    segment_text(text.filled({number: words}, {}), "markdown").shape == text.shape
                )
    assert skipped > 100


def test_certificates_are_read_once_for_all_requests(monkeypatch):
    readings = []
    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: readings.append(1))
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        client = chat.Chat(f"https://127.0.0.1:{deaf.getsockname()[1]}", "m", "", 5)
        for _ in range(3):
            with pytest.raises(chat.Stopped, match="cannot be reached"):
                client.ask([])
    assert readings == [1]
