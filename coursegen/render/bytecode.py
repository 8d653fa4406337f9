"""Keeps the built-in templates compiled, in the package's `__pycache__`, as Python does with its modules.

A site's own templates are never kept, and nothing is read from a site's folder.
"""

from contextlib import suppress
from pathlib import Path

import jinja2
from jinja2.bccache import Bucket, FileSystemBytecodeCache

from coursegen.model.digest import digest_of
from coursegen.render.theme import Theme

_HERE = Path(__file__).parent


class BuiltinBytecode(FileSystemBytecodeCache):
    def __init__(self, theme: Theme) -> None:
        compiler = digest_of(
            jinja2.__version__,
            [(_HERE / name).read_bytes() for name in ("templates.py", "shortcuts.py")],
        )
        super().__init__(str(_HERE / "__pycache__"), f"template-%s.{compiler[:8]}.cache")
        self._theme = theme

    def get_cache_key(self, name: str, filename: str | None = None) -> str:
        return (
            super().get_cache_key(name, filename) if self._theme.is_builtin(filename or "") else ""
        )

    def load_bytecode(self, bucket: Bucket) -> None:
        if bucket.key:
            with suppress(Exception):  # whatever is wrong with the file, compiling again cures it
                super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        if bucket.key:
            with suppress(OSError):
                Path(self.directory).mkdir(exist_ok=True)
                super().dump_bytecode(bucket)
