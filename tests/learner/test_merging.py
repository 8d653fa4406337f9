"""Two random devices' exports, imported through the progress page in either order."""

import json
import random

from learner.classroom import PREFIX
from learner.test_transfer import entry, export_of, import_file

LESSONS = 150
QUESTIONS = ["a", "b", "c", "10", "9", "constructor"]


def moment(dice):
    """From so few that ties are common."""
    return dice.randint(1, 4)


def some_questions(dice):
    return dice.sample(QUESTIONS, dice.randint(0, len(QUESTIONS)))


def quiz(dice):
    checked = some_questions(dice)
    value = {
        "questions": dice.sample(QUESTIONS, 5),
        "correct": [name for name in checked if dice.random() < 0.6],
    }
    if dice.random() < 0.7:  # the first release kept no time for each question
        value["checked"] = {name: moment(dice) for name in checked}
    return value


def answers(dice):
    return {name: {"at": moment(dice), "given": dice.random()} for name in some_questions(dice)}


def result(dice):
    total = dice.choice([2, 4])
    correct = dice.randint(0, total)
    return {"correct": correct, "total": total, "passed": dice.random() < 0.5, "date": moment(dice)}


def card(dice):
    return {"box": dice.randint(0, 3), "due": moment(dice)} | dice.choice(
        [{}, {"missed": moment(dice)}]
    )


def code(dice):
    return {"python": dice.choice("xy")}


VALUES = {
    "finished": lambda dice: dice.random() < 0.5,
    "solved": lambda dice: True,
    "visit": lambda dice: dice.choice("xy"),
    "input": lambda dice: dice.choice("xy"),
    "quiz": quiz,
    "answers": answers,
    "attempt": answers,
    "first-answers": answers,
    "assessment": result,
    "card": card,
    "code": code,
    "undo": code,
}


def device(seed):
    dice = random.Random(seed)
    return {
        f"{kind}:c/{lesson}": entry(value(dice), moment(dice))
        for lesson in range(LESSONS)
        for kind, value in VALUES.items()
        if dice.random() < 0.8
    }


# The same learner answers alike on both devices: here, by keeping the code that says "y".
KEEP_Y = """() => {
  for (const version of document.querySelectorAll("[data-version]")) {
    if (version.querySelector("pre").textContent === "y") version.querySelector("button").click();
  }
}"""


def merged(learner, *devices):
    learner.open("-/progress/").page.evaluate("localStorage.clear()")
    for entries in devices:
        assert import_file(learner, export_of(entries)) == "Progress imported."
        learner.page.evaluate(KEEP_Y)
    return {key.removeprefix(PREFIX): json.loads(item) for key, item in learner.stored().items()}


def verdicts(item):
    """By question: when it was checked, and whether it was right."""
    correct = item["value"]["correct"]
    times = dict.fromkeys(correct, item["at"]) | item["value"].get("checked", {})
    return {name: (at, name in correct) for name, at in times.items()}


def test_merging_is_the_same_in_either_order_and_loses_nothing(learner):
    phone, laptop = device(1), device(2)
    both = merged(learner, phone, laptop)
    assert merged(learner, laptop, phone) == both
    assert both.keys() == phone.keys() | laptop.keys()

    again = merged(learner, both, phone, laptop)
    for key in phone.keys() & laptop.keys():
        kind, sides = key.partition(":")[0], [phone[key], laptop[key]]
        values = [side["value"] for side in sides]
        if kind == "quiz":
            one, other = map(verdicts, sides)
            latest = {name: max(one.get(name, ()), other.get(name, ())) for name in one | other}
            assert verdicts(both[key]) == verdicts(again[key]) == latest
        elif kind == "answers":
            assert both[key]["value"].keys() == values[0].keys() | values[1].keys()
        elif kind == "first-answers":
            tries = [(name, each["at"]) for value in values for name, each in value.items()]
            earliest = dict(sorted(tries, reverse=True))
            assert {name: each["at"] for name, each in both[key]["value"].items()} == earliest
        else:
            assert again[key] == both[key]
            assert both[key] in sides
        if kind == "code" and {"python": "y"} in values:
            assert both[key]["value"] == {"python": "y"}
        if kind == "assessment":
            assert both[key]["value"]["passed"] == any(value["passed"] for value in values)
