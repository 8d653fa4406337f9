"""Warns when the output is more than a common host accepts."""

from collections.abc import Iterator, Mapping

from coursegen.model.codes import Code
from coursegen.model.diagnostic import Diagnostic
from coursegen.model.records import SiteRecord

_MIB = 1 << 20
_CLOUDFLARE_FILES = 20_000
_CLOUDFLARE_FILE_BYTES = 25 * _MIB
_GITHUB_SITE_BYTES = 10**9


def check_host_limits(sizes: Mapping[str, int], settings: SiteRecord) -> Iterator[Diagnostic]:
    """`sizes` has the bytes of each file in the output."""

    def warning(message: str, remedy: str) -> Diagnostic:
        hint = f"{remedy} If you publish elsewhere, set 'host' in coursegen.yaml."
        return Diagnostic("coursegen.yaml", 1, "warning", Code.HOST_LIMIT, message, "host", hint)

    total = sum(sizes.values())
    if settings.host in (None, "github") and total > _GITHUB_SITE_BYTES:
        message = f"The site is {total / 10**9:.2f} GB, and GitHub Pages takes 1 GB."
        yield warning(message, "Link to large files.")
    if settings.host in (None, "cloudflare"):
        if len(sizes) > _CLOUDFLARE_FILES:
            message = (
                f"The site has {len(sizes):,} files, "
                f"and Cloudflare Pages takes {_CLOUDFLARE_FILES:,} for free."
            )
            yield warning(message, "Split the site.")
        for path, size in sizes.items():
            if size > _CLOUDFLARE_FILE_BYTES:
                message = (
                    f"{path} is {size / _MIB:.1f} MiB, and Cloudflare Pages takes 25 MiB a file."
                )
                yield warning(message, "Make it smaller, or link to it.")
