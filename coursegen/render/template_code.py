"""Compiles templates to quicker Python, through Jinja's `code_generator_class`.

Jinja allows for anything at each step: that a function wants the context, that `a.b` is a key, that
a printed value is used again. The built-in templates need none of it.
"""

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, Frame
from markupsafe import Markup, escape

from coursegen.render.label import Label
from coursegen.render.theme import builtin_theme

# In the built-in templates these are objects, never dicts, and nor are their attributes.
_OBJECTS = frozenset(
    """chapter course entry exercise heading html item lang lesson loop option other page question
    section site""".split()  # noqa: SIM905
)


def printed(value: object) -> str:
    """What `escape` gives, but not copied into a new `Markup`, since it is only joined."""
    if type(value) is str:
        if "&" in value or "<" in value or ">" in value or '"' in value or "'" in value:
            return escape(value)
        return value
    if type(value) is Markup:
        return value
    if type(value) is Label:
        return value.html
    if type(value) is int:
        return str(value)
    return escape(value)


class QuickCode(CodeGenerator):
    """Calls and attributes stay Jinja's own in a site's templates, which may use them otherwise."""

    @property
    def _is_builtin(self) -> bool:
        return (self.filename or "").startswith(builtin_theme())

    def visit_Template(self, node: nodes.Template, frame: Frame | None = None) -> None:
        super().visit_Template(node, frame)
        self.writeline("from operator import call")
        self.writeline(f"from {__name__} import printed as escape")

    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        if not self._is_builtin or forward_caller:
            super().visit_Call(node, frame, forward_caller=forward_caller)
            return
        self.write("call(")
        self.visit(node.node, frame)
        self.signature(node, frame)
        self.write(")")

    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        if not self._is_builtin or not _is_of_an_object(node):
            super().visit_Getattr(node, frame)
            return
        self.visit(node.node, frame)
        self.write(f".{node.attr}")


def _is_of_an_object(node: nodes.Expr) -> bool:
    while isinstance(node, nodes.Getattr):
        node = node.node
    return isinstance(node, nodes.Name) and node.name in _OBJECTS
