"""Has the built-in templates call coursegen's own functions directly.

Before each call, Jinja looks whether the function wants its context, which takes longer than these
functions do. It calls a filter at once, so `html(text)` is read as `(html | called_with(text))`.
"""

import operator
from collections.abc import Iterator

from jinja2 import Environment
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

from coursegen.render.theme import builtin_theme

_FUNCTIONS = ("name:html", "name:_", "name:ngettext", "name:number", "name:macros")
# After these, a name and a bracket are no plain call of a variable.
_OTHER_USES = ("dot", "pipe", "name:macro", "name:call", "name:is")


class DirectCalls(Extension):
    """A site's own templates are left alone, since they may use those names otherwise."""

    def __init__(self, environment: Environment) -> None:
        super().__init__(environment)
        environment.filters["called_with"] = operator.call

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        if not (stream.filename or "").startswith(builtin_theme()):
            yield from stream
            return
        previous = stream.current
        brackets: list[bool] = []  # for each that is open, whether it starts a rewritten call
        for token in stream:
            line = token.lineno
            is_call = token.test_any(*_FUNCTIONS) and stream.current.test("lparen")
            if is_call and not previous.test_any(*_OTHER_USES):
                yield from (Token(line, "lparen", "("), token, Token(line, "pipe", "|"))
                yield Token(line, "name", "called_with")
                token = next(stream)
                brackets.append(True)
            elif token.test("lparen"):
                brackets.append(False)
            elif token.test("rparen") and brackets.pop():
                yield token
            yield token
            previous = token
