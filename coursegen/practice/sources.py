"""Where `vendor` gets a file. Whatever the source, only the right hash is accepted."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

from coursegen.model.runtime import Wheel

_PATIENCE_SECONDS = 15


class Sources:
    """Local folders, then the CDN, then PyPI. Without `cdn`, nothing is fetched."""

    def __init__(self, folders: list[Path], cdn: str | None) -> None:
        self._folders = folders
        self._cdn = cdn
        self._is_cdn_down = False
        self.faults: dict[str, str] = {}  # by hash: why a file was not found, at its last source

    def get(self, wanted: str, local_names: list[str], cdn_path: str | None) -> bytes | None:
        """The file whose SHA-256 is `wanted`. If no source has it, `faults` says why."""
        if self._cdn is None:
            self.faults[wanted] = "there is no local copy"
        else:
            self.faults[wanted] = "the CDN cannot be reached"
        for place, content in self._candidates(wanted, local_names, cdn_path):
            if sha256(content).hexdigest() == wanted:
                return content
            self.faults[wanted] = f"{place} does not have the pinned hash"
        return None

    def _candidates(
        self, wanted: str, local_names: list[str], cdn_path: str | None
    ) -> Iterator[tuple[object, bytes]]:
        for path in (folder / name for folder in self._folders for name in local_names):
            if path.is_file():
                yield path, path.read_bytes()
        if self._cdn is None or cdn_path is None or self._is_cdn_down:
            return
        try:
            with urlopen(self._cdn + cdn_path, timeout=_PATIENCE_SECONDS) as response:
                content = response.read()
        except HTTPError as error:
            self.faults[wanted] = f"the CDN answered {error.code}"
        except (OSError, HTTPException):
            self._is_cdn_down = True
        else:
            yield self._cdn + cdn_path, content

    def from_pypi(self, name: str, wheel: Wheel) -> bytes | None:
        """Through pip, which knows the user's mirror and proxy."""
        if self._cdn is None:
            return None
        try:
            content = _pip_download(name, wheel)
        except (OSError, subprocess.TimeoutExpired):
            return None
        if sha256(content).hexdigest() != wheel.sha256:
            return None
        return content


def _pip_download(name: str, wheel: Wheel) -> bytes:
    _, _, python, _, platform = wheel.file_name.removesuffix(".whl").split("-")
    command = [sys.executable, "-m", "pip", "download", f"{name}=={wheel.version}"]
    command += ["--no-deps", "--only-binary=:all:", "--retries=0", "--disable-pip-version-check"]
    if platform != "any":
        command += ["--platform", platform, "--python-version", python.removeprefix("cp")]
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([*command, "--dest", folder], input=b"", capture_output=True, timeout=300)
        return Path(folder, wheel.file_name).read_bytes()
