"""coursegen serve"""

import argparse
import os
import sys
from typing import TYPE_CHECKING

from coursegen.cli.arguments import Commands, add_site
from coursegen.cli.report import ProgressBar, print_text, tally

if TYPE_CHECKING:
    from coursegen.model.diagnostic import Diagnostic
    from coursegen.serve.preview import Preview


def add_command(commands: Commands) -> None:
    description = "Previews the site, with drafts and instructors' notes. Leaves output/ alone."
    parser = commands.add_parser("serve", help="preview the site", description=description)
    parser.add_argument(
        "--watch", action="store_true", help="rebuild and reload when a file changes"
    )
    parser.add_argument(
        "--port", type=int, default=8000, metavar="N", help="default: 8000; 0 takes any free one"
    )
    parser.add_argument(
        "--host", default="127.0.0.1", metavar="H", help="default: 127.0.0.1, this computer only"
    )
    parser.add_argument(
        "--poll", action="store_true", help="watch by comparing files, not by the system's events"
    )
    add_site(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Builds the preview, and serves it until the program is interrupted."""
    import signal
    import threading
    from contextlib import closing, suppress

    from coursegen.load.site import site_root
    from coursegen.pipeline.cache import cache_folder
    from coursegen.serve.preview import Preview
    from coursegen.serve.server import PreviewServer
    from coursegen.serve.watcher import Watcher

    root = site_root(arguments.site)
    is_live = arguments.watch or arguments.poll
    for name in (signal.SIGINT, signal.SIGTERM):
        signal.signal(name, signal.default_int_handler)
    with suppress(KeyboardInterrupt), cache_folder(root, keep=True) as cache:
        preview = Preview(root, os.path.join(cache, "preview"))
        with (
            PreviewServer(arguments.host, arguments.port, preview, is_live=is_live) as server,
            closing(Watcher(root, poll=arguments.poll)) as watcher,
        ):
            # Before any thread starts, so that workers can fork. Meanwhile, requests wait.
            shown = _rebuild(preview, arguments.site, [], "Built")
            if preview.state.errors and not is_live:
                return 1
            print(f"Serving at {server.url} (Ctrl-C stops)", flush=True)
            if not is_live:
                server.serve_forever()
            # During a rebuild, a request waits this long at each of its steps: by default, 5 ms.
            sys.setswitchinterval(0.0002)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            is_rehearsed = False
            while True:
                if watcher.wait() or preview.is_lost:
                    shown = _rebuild(preview, arguments.site, shown, "Rebuilt", watcher.edited())
                elif not is_rehearsed:
                    preview.rehearse()
                is_rehearsed = True
    return 0


def _rebuild(
    preview: "Preview",
    site: str,
    shown: list["Diagnostic"],
    verb: str,
    edited: set[str] | None = None,
) -> list["Diagnostic"]:
    """Warnings are printed once, or they would bury each new one."""
    with ProgressBar() as progress:
        result = preview.rebuild(progress, edited)
    old = {(item.path, item.message) for item in shown if item.severity != "error"}
    new = [item for item in result.diagnostics if (item.path, item.message) not in old]
    print_text(new, site, sys.stderr, in_full=False)
    outcome = "Build failed"
    if result.ok:
        outcome = f"{verb} in {result.seconds:.2f} s"
    print(f"{outcome}: {tally(result.diagnostics)}.", flush=True)
    return result.diagnostics
