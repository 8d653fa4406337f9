"""Each language brings its own questions and keys, which need not be the source's."""

from coursegen.importing.course import Course
from coursegen.importing.intake import Intake
from coursegen.importing.mdx.questions import Question

_OTHER_KEY = "Translated questions that keep an answer other than the source's; check each"


def compare_questions(intake: Intake, course: Course) -> None:
    """Reports the keys that differ, and stops explanations from being inherited."""
    asked = [(page, question) for page in course.pages for question in page.quiz]
    originals = {
        (page.name, question["id"]): question
        for page, question in asked
        if page.lang == course.source_lang
    }
    for page, question in asked:
        original = originals.get((page.name, question["id"]), question)
        _keep_explanations_apart(question, original)
        if _key(question) != _key(original):
            detail = f"{question['id']}: {_key(question)}, and {_key(original)} in the source"
            intake.report.add(_OTHER_KEY, page.question_places[question["id"]], detail)


def _keep_explanations_apart(question: Question, original: Question) -> None:
    """They are inherited by position, and these options may be in another order."""
    options = zip(question["options"], original["options"], strict=False)
    for ours, theirs in [(question, original), *options]:
        if theirs.get("why"):
            ours.setdefault("why", "")


def _key(question: Question) -> str:
    """Such as `option 1+3`."""
    options = enumerate(question["options"], 1)
    return "option " + "+".join(str(number) for number, option in options if "correct" in option)
