"""The files that published lessons use, each once for all languages."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.render.jobs import Copy, Files, Job, Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    used = {
        asset.path: asset
        for units in planner.catalogue.versions.values()
        for versions in units.values()
        for summary in versions.values()
        for asset in summary.assets
    }
    return (Job("assets", subject=path, data=asset) for path, asset in used.items())


def render(renderer: Renderer, job: Job) -> Files:
    asset = job.data
    yield (
        asset.path,
        renderer.read_blob(asset.blob)
        if asset.blob
        else Copy(os.path.join(renderer.context.root, asset.source)),
    )
