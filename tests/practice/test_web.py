import json

import pytest
from playwright.sync_api import expect
from practice.lab import DOM, JS, PATIENCE

from coursegen.model.runtime import OUTPUT_LIMIT, SECONDS


def preview(learner):
    return learner.box.frame_locator("iframe").frame_locator("iframe")


def test_js(learn):
    learner = learn("en/js")
    assert learner.check() == set()
    assert learner.check(JS["solution"]["js"]) == {"doubles", "logs"} and learner.is_solved
    assert learner.check("const { double } = await Promise.resolve({ double: (n) => n * 2 });") == {
        "doubles"
    }
    assert learner.check(JS["solution"]["js"] + "\nnull.x") == {"doubles"}
    expect(learner.status).to_contain_text("line 3")
    assert learner.check("let a;\nlet = = 1") == set()
    expect(learner.status).to_contain_text("line 2")
    assert (
        learner.run("console.log(typeof double, new Map([[1, '<b>']]))")
        == 'undefined Map {1 => "<b>"}'
    )


def test_js_that_never_ends(learn):
    learner = learn("en/js", prepare=lambda page: page.clock.install())
    learner.start("for (;;) console.log('more')")
    expect(learner.output).to_contain_text("not shown", timeout=PATIENCE)
    learner.page.clock.fast_forward(SECONDS * 1000)
    assert len(learner.finish()) < OUTPUT_LIMIT
    expect(learner.status).to_contain_text("ran for too long")
    learner.start("console.log('in'); for (;;);")
    expect(learner.output).to_have_text("in", timeout=PATIENCE)
    learner.press("stop")
    expect(learner.status).to_have_text("Stopped.")
    assert learner.run("console.log(1)") == "1"


def test_dom(learn):
    learner = learn("en/dom")
    assert learner.check() == {"exists"}
    assert learner.check(DOM["solution"]["js"]) == {"click", "keys", "exists"} and learner.is_solved
    expect(preview(learner).locator("p")).to_have_text("new")
    preview(learner).get_by_role("button").click()
    expect(preview(learner).locator("p")).to_have_text("clicked")
    learner.type(
        "<h1>Live</h1><script>onload = () => document.body.append('loaded')</script>", "html"
    )
    learner.type("")
    expect(preview(learner).locator("body")).to_have_text(
        "Liveloaded", use_inner_text=False, timeout=PATIENCE
    )


def test_the_live_preview_leaves_the_focus_in_the_editor(learn):
    learner = learn("en/dom")
    learner.type("document.querySelector('input').focus(); console.log('shown')")
    expect(learner.output).to_have_text("shown", timeout=PATIENCE)
    expect(learner.area()).to_be_focused()


def test_guards_keep_the_meaning_of_code(learn):
    code = """const pair = (a) => (b) => ({ a, b });
let n = 0;
outer: for (const i of [1, 2]) for (const j in [1, 2]) if (j > 0) continue outer; else n++
do n++; while (n < 4)
while (n < 5) n++
function strict() { "use strict"
  return this }
console.log(pair(1)(2), n, strict(), "while (true) {}")"""
    assert learn("en/dom").run(code) == "{ a: 1, b: 2 } 5 undefined while (true) {}"


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("js", "for (;;) try { while (true); } catch {}"),
        ("js", "const again = () => Promise.resolve().then(again); again()"),
        (
            "html",
            "<img src=data:, onerror='do {} while (1)'><script>setTimeout(() => { for (;;); })</script>",
        ),
    ],
    ids=["caught", "promises", "in-html"],
)
def test_a_loop_in_the_preview_ends_though_it_shares_the_pages_thread(learn, language, code):
    learner = learn("en/dom")
    learner.run("")
    targets = learner.page.context.new_cdp_session(learner.page).send("Target.getTargets")[
        "targetInfos"
    ]
    assert "iframe" not in [target["type"] for target in targets]
    learner.type(code, language)
    learner.start()
    expect(learner.status).to_contain_text("ran for too long", timeout=PATIENCE)
    learner.press("reset")
    assert learner.run("console.log('again')") == "again"


@pytest.mark.parametrize("lesson", ["js", "dom"])
def test_code_reaches_neither_the_page_nor_storage_nor_the_network(
    learn, listener, lab_url, lesson
):
    learner = learn(f"en/{lesson}")
    attempts = [
        "top.document.title",
        "localStorage.length",
        "indexedDB.open('x')",
        "caches.keys()",
        "eval('1')",
    ]
    attempts += [
        "new RTCPeerConnection()",
        f"top.location.assign('{listener.url}')",
        f"import('{listener.url}')",
    ]
    attempts += [f"fetch('{url}', {{ mode: 'no-cors' }})" for url in (listener.url, lab_url)]
    code = "".join(
        f"try {{ await {each}; console.log({json.dumps(each)}) }} catch {{}}\n" for each in attempts
    )
    assert learner.run(f"{code}console.log(origin)") == "null"
    assert listener.heard == []


def test_the_preview_reaches_no_host_that_the_page_itself_may(learn):
    """The page may show any https image, and embed videos."""
    reached = []

    def answer(route):
        reached.append(route.request.url)
        route.fulfill(body="")

    learner = learn("en/dom", prepare=lambda page: page.context.route("https://**/*", answer))
    learner.page.evaluate("""new Promise((done) => {
        const frame = document.createElement("iframe");
        document.body.append(Object.assign(frame, { src: "https://www.youtube.com/", onload: done }));
    })""")
    assert reached == ["https://www.youtube.com/"]
    code = """const image = Object.assign(new Image(), { src: "https://images.test/a.png" });
await image.decode().catch(() => console.log("no image"));
setTimeout(() => { location = "https://www.youtube.com/embed/x" }, 100);"""
    with learner.page.expect_console_message(
        lambda message: "youtube" in message.text, timeout=PATIENCE
    ):
        assert learner.run(code) == "no image"
    assert reached == ["https://www.youtube.com/"]
