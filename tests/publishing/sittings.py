"""A sitting with a package in Chromium, with scorm-again as the LMS."""

import re

LMS = """<!doctype html><link rel="icon" href="data:,"><script src="scorm12.min.js"></script>
<iframe style="width: 1200px; height: 680px"></iframe>
<script>
function launch(record) {
  window.API = new Scorm12API({logLevel: 5});
  API.loadFromJSON(record, "cmi");
  window.calls = [];
  window.refused = 0;
  for (const name of ["LMSInitialize", "LMSGetValue", "LMSSetValue", "LMSCommit", "LMSFinish"]) {
    const method = API[name].bind(API);
    API[name] = (...values) => {
      // An LMS that takes no interactions, and gives this as their count.
      if ("refusingCount" in window && values[0].startsWith("cmi.interactions")) {
        if (name === "LMSGetValue") return refusingCount;
        refused++;
        return "false";
      }
      const reply = method(...values);
      calls.push({name, values, error: API.LMSGetLastError()});
      return reply;
    };
  }
  document.querySelector("iframe").src = "package/index.html";
}
</script>"""
KEPT = ("lesson_status", "lesson_location", "score")


def questions(count):
    return [
        {"id": f"q{number}", "q": f"Q{number}?", "options": ["Right", "Wrong"], "answer": 0}
        for number in range(count)
    ]


class Session:
    def __init__(self, page, url, record):
        self.page, self.course = page, page.frame_locator("iframe").frame_locator("iframe")
        page.goto(url)
        page.evaluate("launch", record)
        self.course.locator("h1").wait_for()
        page.frames[-1].wait_for_load_state()

    def open(self, name):
        self.course.get_by_role("link", name=re.compile(f"^{name}")).first.click()
        self.course.locator("h1", has_text=name).wait_for()
        self.page.frames[-1].wait_for_load_state()

    def answer(self, *choices):
        for number, choice in enumerate(choices):
            question = self.course.locator(f"[data-question=q{number}]")
            question.get_by_label(choice).check()
            question.locator("[data-action=check]").click()

    def standing(self):
        return tuple(self.page.evaluate("[API.cmi.core.lesson_status, API.cmi.core.score.raw]"))

    def leave(self):
        """Returns what an LMS keeps for the next launch."""
        self.page.evaluate("document.querySelector('iframe').src = 'about:blank'")
        self.page.wait_for_function("calls.at(-1).name === 'LMSFinish'")
        calls, cmi = self.page.evaluate("[calls, JSON.parse(JSON.stringify(API.cmi))]")
        assert [call for call in calls if call["error"] != "0"] == []
        assert [
            call["name"] for call in calls if call["name"] in ("LMSInitialize", "LMSFinish")
        ] == [
            "LMSInitialize",
            "LMSFinish",
        ]
        assert self.page.errors == []
        self.written = dict(call["values"] for call in calls if call["name"] == "LMSSetValue")
        assert len(cmi["suspend_data"]) <= 4096
        return {
            "suspend_data": cmi["suspend_data"],
            "core": {key: cmi["core"][key] for key in KEPT},
        }
