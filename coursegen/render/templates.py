"""The Jinja environment for a theme."""

import traceback
from collections.abc import Callable

from jinja2 import BaseLoader, Environment, StrictUndefined, TemplateNotFound, TemplateSyntaxError

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.lesson import BLOCKS
from coursegen.model.program import exercise_program, run_program, starter_code
from coursegen.render.bytecode import BuiltinBytecode
from coursegen.render.jobs import ThemeFault
from coursegen.render.shortcuts import DirectCalls, QuickEnvironment
from coursegen.render.sources import read_theme_file
from coursegen.render.theme import Theme


class _LayeredLoader(BaseLoader):
    """`default/lesson.html` is always the built-in template, so an override can extend the one that it shadows."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool] | None]:
        paths = self._theme.files.get(f"templates/{template.removeprefix('default/')}")
        if not paths:
            raise TemplateNotFound(template, f"There is no template '{template}'")
        path = paths[-1] if template.startswith("default/") else paths[0]
        return read_theme_file(path), path, None


def make_environment(theme: Theme) -> Environment:
    environment = QuickEnvironment(
        loader=_LayeredLoader(theme),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=BuiltinBytecode(theme),
    )
    environment.context_class = DirectCalls
    environment.globals.update(
        exercise_program=exercise_program, run_program=run_program, starter_code=starter_code
    )
    environment.tests["block"] = lambda fragment: fragment.startswith(BLOCKS)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def template_fault(error: Exception, theme: Theme) -> ThemeFault | None:
    """Locates an error in the template that raised it: the site's own, if one is involved."""
    if isinstance(error, ThemeFault):
        return error
    if isinstance(error, TemplateSyntaxError):
        places = [(error.filename or "", error.lineno)]
    else:
        templates = {
            path
            for name, paths in theme.files.items()
            if name.startswith("templates/")
            for path in paths
        }
        frames = traceback.walk_tb(error.__traceback__)
        places = [
            (frame.f_code.co_filename, line)
            for frame, line in frames
            if frame.f_code.co_filename in templates
        ]
    if not places:
        return None
    path, line = ([place for place in places if not theme.is_builtin(place[0])] or places)[-1]
    message = getattr(error, "message", None) or f"{type(error).__name__}: {error}"
    hint = "The manual's page on theming lists each template's blocks and variables."
    if isinstance(error, RecursionError):
        message, hint = (
            "The template extends or includes itself",
            'Extend the built-in one, as in "default/lesson.html".',
        )
    return ThemeFault(
        Diagnostic(path, line, "error", Code.THEME, f"{message.rstrip('.')}.", hint=hint)
    )
