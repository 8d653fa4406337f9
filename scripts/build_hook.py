"""Makes the math font when the package is built or installed from its source."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class MathFontHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from coursegen.recipes.math_font import PACKAGED, make

        partial = PACKAGED.with_name(".partial.woff2")
        partial.write_bytes(make("").content)
        partial.replace(PACKAGED)
        # Git ignores it, and so would the wheel.
        build_data["artifacts"].append(
            PACKAGED.resolve().relative_to(Path(self.root).resolve()).as_posix()
        )
