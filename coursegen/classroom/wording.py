"""The report's own words, which its page and its spreadsheet share."""

from coursegen.classroom.syllabus import Part
from coursegen.render.strings import Strings


class Wording:
    """In one language."""

    def __init__(self, strings: Strings) -> None:
        _ = strings.gettext
        self.strings = strings
        self.title = _("Class report")
        self.self_reported = _(
            "These results are self-reported: they come from learners’ own browsers, "
            "and can be edited."
        )
        self.no_first_tries = _(
            "Some files are too old to hold first tries. There the last answer counts, "
            "and a skipped question may count as wrong."
        )
        self.learner = _("Learner")
        self.files = _("Files")
        self.last_active = _("Last active")
        self.lessons_finished = _("Lessons finished")
        self.solved = _("Exercises solved")
        self.answered = _("Answered")
        self.right = _("Right answers")
        self.wrong_at_first = _("Wrong at first")
        self.still_wrong = _("Still wrong")
        self.most_missed = _("Most often missed")
        self.question = _("Question")
        self.finished = _("Finished")
        self.passed = _("Passed")
        self.skipped = _("Files that could not be read")

    def name_of(self, part: Part) -> str:
        """Of a lesson or an assessment, as plain text."""
        _ = self.strings.gettext
        if part.kind == "final":
            return _("Final assessment")
        number = self.strings.number(part.number)
        if part.kind == "checkpoint":
            return f"{_('Checkpoint')}: {part.title.text if part.title else number}"
        assert part.title
        if part.number:
            return f"{number}. {part.title.text}"
        return part.title.text
