"""Where the data of the first release lies. README.md says how it was made."""

import shutil
from pathlib import Path

from harness import SiteFolder

VERSION_1 = Path(__file__).with_name("version-1")


def copy_site(destination):
    return SiteFolder(shutil.copytree(VERSION_1 / "site", destination))
