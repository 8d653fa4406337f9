"""What exercises fetch: `vendor/`, and `runtime.json` with the grader and where the rest is."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec import json

from coursegen.model import runtime
from coursegen.render.jobs import Copy, Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    is_whole_site = planner.context.target.scope is None
    if is_whole_site or runtime.libraries_for(planner.summaries(planner.editions[0])):
        yield Job("practice")


def render(renderer: Renderer, job: Job) -> Files:
    folder = renderer.context.runtime.folder
    vendored = renderer.context.runtime.vendored
    pins = runtime.pins()
    if vendored:
        # Relative to `folder`, so that the site works under any path.
        local = "../" * folder.count("/") + runtime.VENDOR
        urls = {name: local + pin.folder for name, pin in pins.libraries.items()}
        wheels_url = urls["python"]
    else:
        urls = {name: runtime.CDN + pin.cdn_folder for name, pin in pins.libraries.items()}
        wheels_url = runtime.CDN + pins.cdn_wheels
    description = {
        "libraries": {
            name: {"url": urls[name], "files": pin.files} for name, pin in pins.libraries.items()
        },
        "wheelsUrl": wheels_url,
        "vendoredWheels": vendored.wheels if vendored else None,
        "addedPackages": runtime.added_packages(),
        "bootstrap": runtime.SANDBOX_BOOTSTRAP,
        "grader": {path.name: path.read_text("utf-8") for path in runtime.grader_files()},
        "outputLimit": runtime.OUTPUT_LIMIT,
        "seconds": runtime.SECONDS,
        "secondsWithPackages": runtime.SECONDS_WITH_PACKAGES,
    }
    yield f"{folder}runtime.json", json.encode(description)
    if vendored:
        for name in vendored.files:
            yield runtime.VENDOR + name, Copy(os.path.join(renderer.context.root, "vendor", name))
