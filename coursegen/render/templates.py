"""The Jinja environment for a theme."""

import traceback
from collections.abc import Callable, MutableMapping
from pathlib import Path
from typing import Any

import jinja2
from jinja2 import (
    BaseLoader,
    Environment,
    FileSystemBytecodeCache,
    StrictUndefined,
    TemplateNotFound,
    TemplateSyntaxError,
)

from coursegen.model.codes import Code
from coursegen.model.compiled import BLOCKS
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.digest import digest_of
from coursegen.model.program import run_program
from coursegen.render import component_escaping, template_code
from coursegen.render.jobs import ThemeFault
from coursegen.render.sources import read_theme_file
from coursegen.render.theme import Theme


class _LayeredLoader(BaseLoader):
    """A template may extend the one that it shadows.

    `default/base.html` is always the built-in one, and `site/base.html` the one that the site
    would use if the target had none.
    """

    def __init__(self, theme: Theme, layer: str) -> None:
        self._theme = theme
        self._layer = layer

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool] | None]:
        prefix, _, rest = template.partition("/")
        name = self._theme.template_in(self._layer, template)
        if prefix in ("default", "site") and f"templates/{template}" not in self._theme.files:
            name = rest
        paths = self._theme.files.get(f"templates/{name}")
        if not paths:
            raise TemplateNotFound(template, f"There is no template '{template}'")
        path = paths[-1] if prefix == "default" else paths[0]
        return read_theme_file(path), path, None


class _Environment(Environment):
    code_generator_class = template_code.QuickCode

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, since each `render` and `include` copies it."""
        return {**self.globals, **(d or {})}


def make_environment(theme: Theme, layer: str) -> Environment:
    """`layer` is the target's folder in templates/."""
    environment = _Environment(
        loader=_LayeredLoader(theme, layer),
        extensions=[component_escaping.ComponentEscaping],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        cache_size=-1,
        bytecode_cache=_bytecode_cache(),
    )
    environment.globals["run_program"] = run_program
    environment.tests["block"] = lambda fragment: fragment.startswith(BLOCKS)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def _bytecode_cache() -> FileSystemBytecodeCache:
    """In Jinja's private folder for this user, since a site's own cache may come from anyone."""
    modules = (__file__, component_escaping.__file__, template_code.__file__)
    shaping_code = [Path(file).read_bytes() for file in modules]
    compiler = digest_of(jinja2.__version__, shaping_code)
    return FileSystemBytecodeCache(pattern=f"coursegen-{compiler[:8]}-%s.cache")


def template_fault(error: Exception, theme: Theme) -> ThemeFault | None:
    """Locates an error in the template that raised it: the site's own, if one is involved."""
    if isinstance(error, ThemeFault):
        return error
    places = _places_in_templates(error, theme)
    if not places:
        return None
    own_places = [(path, line) for path, line in places if not theme.is_builtin(path)]
    path, line = (own_places or places)[-1]
    message = getattr(error, "message", None) or f"{type(error).__name__}: {error}"
    hint = "The manual's page on theming lists each template's blocks and variables."
    if isinstance(error, RecursionError):
        message = "The template extends or includes itself"
        hint = 'Extend the built-in one, as in "default/lesson.html".'
    message = f"{message.rstrip('.')}."
    return ThemeFault(Diagnostic(path, line, "error", Code.THEME, message, hint=hint))


def _places_in_templates(error: Exception, theme: Theme) -> list[tuple[str, int]]:
    if isinstance(error, TemplateSyntaxError):
        return [(error.filename or "", error.lineno)]
    templates = set()
    for name, paths in theme.files.items():
        if name.startswith("templates/"):
            templates.update(paths)
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    return [(path, line) for path, line in places if path in templates]
