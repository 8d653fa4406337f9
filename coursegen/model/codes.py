"""Every diagnostic's code. A test holds the manual's reference to this list."""

from enum import StrEnum
from typing import Literal

Severity = Literal["error", "warning", "note"]


class Code(StrEnum):
    """A code as users see it, with the severities that it is reported at."""

    severities: tuple[Severity, ...]

    def __new__(cls, name: str, *severities: Severity) -> "Code":
        code = str.__new__(cls, name)
        code._value_ = name
        code.severities = severities
        return code

    # Reading files
    SYNTAX = "syntax", "error"
    DUPLICATE_KEY = "duplicate-key", "error"
    NEEDS_QUOTES = "needs-quotes", "error", "warning"
    ENCODING = "encoding", "error"
    UNREADABLE = "unreadable", "error"
    TOO_LARGE = "too-large", "error"
    TOO_DEEP = "too-deep", "error"
    WRONG_TYPE = "wrong-type", "error"
    MISSING_KEY = "missing-key", "error"
    BAD_VALUE = "bad-value", "error"
    UNKNOWN_KEY = "unknown-key", "error", "warning"
    SYMLINK = "symlink", "error", "warning"

    # The site and its courses
    BAD_LANGUAGE = "bad-language", "error", "warning"
    UNLISTED_LANGUAGE = "unlisted-language", "warning"
    PATH_MISMATCH = "path-mismatch", "error"
    DUPLICATE_ID = "duplicate-id", "error"
    DUPLICATE_FILE = "duplicate-file", "error"
    URL_COLLISION = "url-collision", "error"
    NO_LESSONS = "no-lessons", "error", "warning"
    UNKNOWN_LESSON = "unknown-lesson", "warning"
    UNLISTED_LESSON = "unlisted-lesson", "warning"
    UNKNOWN_SECTION = "unknown-section", "warning"
    FOREIGN_FILE = "foreign-file", "warning"
    THEME = "theme", "error"
    NO_BASE_URL = "no-base-url", "note"

    # Lessons and their markup
    TWO_BODIES = "two-bodies", "error"
    MISSING_TITLE = "missing-title", "warning"
    TOC_DRIFT = "toc-drift", "warning"
    BROKEN_LINK = "broken-link", "warning"
    BROKEN_ANCHOR = "broken-anchor", "warning"
    ABSOLUTE_LINK = "absolute-link", "warning"
    MISSING_FILE = "missing-file", "error"
    MISSING_ASSET = "missing-asset", "warning"
    MISSING_ALT = "missing-alt", "warning"
    BAD_SVG = "bad-svg", "error", "warning"
    BAD_PICTURE = "bad-picture", "warning"
    BAD_DIAGRAM = "bad-diagram", "warning"
    BAD_MATH = "bad-math", "warning"
    REMOVED_MARKUP = "removed-markup", "warning"
    DUPLICATE_ANCHOR = "duplicate-anchor", "warning"
    UNBALANCED_BLOCK = "unbalanced-block", "error", "warning"
    UNKNOWN_DIRECTIVE = "unknown-directive", "warning"
    FOREIGN_MARKUP = "foreign-markup", "warning"
    FENCE_OPTION = "fence-option", "warning"

    # Questions and exercises
    ANSWER_RANGE = "answer-range", "error"
    DUPLICATE_OPTION = "duplicate-option", "error", "warning"
    BAD_QUESTION = "bad-question", "error"
    BAD_EXERCISE = "bad-exercise", "error"
    UNKNOWN_QUESTION = "unknown-question", "warning"
    UNKNOWN_EXERCISE = "unknown-exercise", "warning"
    PLACED_IN_NOTE = "placed-in-note", "error"
    CHECK_LABEL = "check-label", "warning"
    UNGRADED_EXERCISE = "ungraded-exercise", "warning"

    # Running code
    SOLUTION_FAILS = "solution-fails", "error"
    STARTER_PASSES = "starter-passes", "error"
    RUN_FAILS = "run-fails", "error"
    RUN_PASSES = "run-passes", "error"
    MISSING_PACKAGE = "missing-package", "error"
    NOT_VERIFIED = "not-verified", "warning", "note"
    WHEEL_MISSING = "wheel-missing", "warning"
    NO_SUCH_PACKAGE = "no-such-package", "warning"
    VENDOR = "vendor", "error"

    # Translations
    TRANSLATION_MISMATCH = "translation-mismatch", "error", "warning"
    CODE_DRIFT = "code-drift", "warning"
    TERM_DRIFT = "term-drift", "note"
    LOST_SECTION = "lost-section", "warning"
    LOST_FIGURE = "lost-figure", "warning"
    BARELY_TRANSLATED = "barely-translated", "note"
    STALE_ANSWER = "stale-answer", "note"
    OLD_LOCK = "old-lock", "note"
    NOT_ACCEPTED = "not-accepted", "error", "warning"
    NOT_DRAFTED = "not-drafted", "error", "note"
    LOCK_CONFLICT = "lock-conflict", "error"
    BAD_LOCK = "bad-lock", "error"
    BAD_PO = "bad-po", "error"
    BROKEN_MESSAGE = "broken-message", "error"
    NEWER_EDIT = "newer-edit", "warning"
    NOT_LINED_UP = "not-lined-up", "error", "warning"
    OWN_CODE = "own-code", "warning"
    UNKNOWN_MESSAGE = "unknown-message", "error", "warning"
    NEW_SOURCE = "new-source", "note"

    # Publishing
    BROKEN_PAGE_LINK = "broken-page-link", "warning"
    HOST_LIMIT = "host-limit", "warning"
    NOT_IN_BOOK = "not-in-book", "note"
    OUTSIDE_PACKAGE = "outside-package", "note"
    NOT_IN_BANK = "not-in-bank", "note"
    DIFFERS_IN_MOODLE = "differs-in-moodle", "note"
