"""The site. Each module here but `build` is an output: see `render.target`."""

from coursegen.render.target import Target, outputs

LESSONS = outputs(__name__, "assets", "lesson")
COURSES = outputs(__name__, "theme_assets", "practice", "course", "glossary", "assessment")
AROUND_COURSES = outputs(
    __name__,
    "search",
    "search_text",
    "print_page",
    "home",
    "progress",
    "not_found",
    "redirect",
    "headers",
)
_FOR_HOSTING = outputs(__name__, "installable")
_INDEXES = outputs(__name__, "downloads", "sitemap", "old_addresses")

SITE = Target(stages=(COURSES + LESSONS + AROUND_COURSES + _FOR_HOSTING, _INDEXES))
