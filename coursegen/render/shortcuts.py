"""Quicker ways through the two things that Jinja does hundreds of times a page: escaping and calling."""

import re
from collections.abc import MutableMapping
from types import FunctionType, MethodType
from typing import Any

import markupsafe
from jinja2 import Environment, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.runtime import Context
from markupsafe import Markup

from coursegen.render.views import Label

_has_special = re.compile("[&<>\"']").search


def escape(value: object) -> str:
    """For output that is about to be joined, and so need not be wrapped as markup."""
    if type(value) is Markup or (type(value) is str and not _has_special(value)):
        return value
    return value.html if type(value) is Label else markupsafe.escape(value)


class QuickEscapes(CodeGenerator):
    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline(f"from {__name__} import escape")


class QuickEnvironment(Environment):
    code_generator_class = QuickEscapes

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict, since every render and include copies it."""
        return {**self.globals, **(d or {})}


class DirectCalls(Context):
    """Skips the inspection that only functions which ask for the context need."""

    def call(
        self,
        function: Any,
        /,
        *args: Any,
        _loop_vars: Any = None,
        _block_vars: Any = None,
        **kwargs: Any,
    ) -> Any:
        if (
            type(function) in (FunctionType, MethodType)
            and "jinja_pass_arg" not in function.__dict__
        ):
            return function(*args, **kwargs)
        return super().call(
            function, *args, _loop_vars=_loop_vars, _block_vars=_block_vars, **kwargs
        )
