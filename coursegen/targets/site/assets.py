"""The files that published lessons use, each once for all languages."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from coursegen.model.compiled import Asset
from coursegen.render.jobs import Copy, Files, Job
from coursegen.render.planner import Planner

if TYPE_CHECKING:
    from coursegen.render.renderer import Renderer


def plan(planner: Planner) -> Iterator[Job]:
    used = {asset.path: asset for asset in planner.context.identity.assets}
    for edition in planner.editions_and_pages:
        for summary in planner.summaries(edition):
            for asset in summary.assets:
                used[asset.path] = asset
    return map(asset_job, used.values())


def asset_job(asset: Asset) -> Job:
    return Job("assets", subject=asset.path, data=asset)


def render(renderer: Renderer, job: Job) -> Files:
    asset: Asset = job.data
    source = os.path.join(renderer.context.root, asset.source)
    if asset.recipe is None:
        yield asset.path, Copy(source)
        return
    product = renderer.store.assets.product(source, asset.source_digest, asset.recipe)
    if product.patches is not None:
        yield asset.path, Copy(source, product.patches)
        return
    yield asset.path, product.content
    if renderer.context.target.has_picture_sizes:
        for variant, content in product.variants.items():
            yield asset.path_of(variant), content
