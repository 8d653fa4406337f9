"""Samples a build in one process, and prints each stage's share of its CPU time as JSON.

It runs as a program of its own, in the site's folder, so that coursegen's imports count too.
"""

import json
import signal
import sys
import time
from collections import defaultdict
from contextlib import redirect_stdout
from types import FrameType
from typing import NamedTuple


class Stage(NamedTuple):
    name: str
    path: str  # a part of its files' paths
    is_of_libraries: bool  # if so, a generator with the same libraries could not do without it


# A sample goes to the first of these that is anywhere on its stack.
STAGES = (
    Stage("Imports", "<frozen importlib", True),
    Stage("Pictures and diagrams", "/coursegen/recipes/", True),
    Stage("Highlighting", "/coursegen/markup/highlight", True),
    Stage("Markdown", "/markdown_it/", True),
    Stage("YAML", "/coursegen/load/yaml_data", True),
    Stage("The HTML pass", "/coursegen/markup/", False),
    Stage("Rendering and writing", "/coursegen/pipeline/rendering", False),
    Stage("Questions, translations and the cache", "", False),
)
_SECONDS_BETWEEN_SAMPLES = 0.002


class _Sampler:
    """A signal waits for a call into C to end, so each sample weighs the time since the last."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self._last = 0.0

    def sample(self, _signal: int, frame: FrameType | None) -> None:
        spent = time.process_time() - self._last
        paths = []
        while frame:
            paths.append(frame.f_code.co_filename)
            frame = frame.f_back
        stack = "\n".join(paths)
        stage = next(stage for stage in STAGES if stage.path in stack)
        self.seconds[stage.name] += spent
        self._last = time.process_time()
        signal.setitimer(signal.ITIMER_REAL, _SECONDS_BETWEEN_SAMPLES)


def main(arguments: list[str]) -> None:
    """`arguments` are those of the build."""
    sampler = _Sampler()
    signal.signal(signal.SIGALRM, sampler.sample)
    signal.setitimer(signal.ITIMER_REAL, _SECONDS_BETWEEN_SAMPLES)
    from coursegen import cli

    with redirect_stdout(sys.stderr):
        status = cli.main([*arguments, "--jobs", "1"])
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    total = sum(sampler.seconds.values())
    print(json.dumps({name: seconds / total for name, seconds in sampler.seconds.items()}))
    sys.exit(status)


if __name__ == "__main__":
    main(sys.argv[1:])
