"""Finds a source from which CI can install this coursegen, which is in no package index."""

import csv
import io
import ipaddress
import json
import re
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import Distribution
from pathlib import Path
from urllib.parse import quote, urlsplit

from coursegen.model.diagnostic import UsageError
from coursegen.publish.archive import zip_bytes
from coursegen.render.theme import builtin_theme

_WHEEL_FOLDER = "tools"
_REMOTE = re.compile(r"(git\+)?(https?|ssh)://[!-~]+")
_WITH_CREDENTIALS = re.compile(r"(git\+)?https?://[^/]*@")
# pip fills ${NAME} in from the environment.
_WITH_SECRET_IN_VARIABLE = re.compile(r"[^/]*//([^/@:]*:)?\$\{\w+\}@")


def requirement_files(installed: Distribution, override: str | None) -> dict[str, str | bytes]:
    """requirements.txt, and the wheel that it names if there is no remote source."""
    if override is None:
        url = _recorded_url(installed)
    else:
        url = _checked(override)
    heading = "# What CI installs. Add the packages that your lessons' code imports.\n"
    if url:
        return {"requirements.txt": f"{heading}coursegen @ {url}\n"}
    wheel = f"{_WHEEL_FOLDER}/coursegen-{installed.version}-py3-none-any.whl"
    return {"requirements.txt": f"{heading}./{wheel}\n", wheel: _wheel(installed)}


def _checked(url: str) -> str | None:
    if url == "wheel":
        return None
    if not _REMOTE.fullmatch(url):
        raise UsageError(
            "--install-from takes 'wheel', or a URL for pip such as git+https://HOST/PATH@COMMIT."
        )
    if _WITH_CREDENTIALS.match(url) and not _WITH_SECRET_IN_VARIABLE.match(url):
        raise UsageError(
            "--install-from holds credentials, which would be committed. "
            "Write ${TOKEN} in their place."
        )
    return url


def _recorded_url(installed: Distribution) -> str | None:
    """Where pip fetched this very version, if a runner could fetch it there too."""
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    parts = urlsplit(origin.get("url", ""))
    # A runner has no SSH key, and a query is likely to be a token that expires.
    if parts.scheme != "https" or parts.query or _is_local(parts.hostname or ""):
        return None
    host_without_credentials = parts.netloc.rpartition("@")[2]
    url = f"https://{host_without_credentials}{parts.path}"
    fragment = {"subdirectory": origin.get("subdirectory")}
    vcs = origin.get("vcs_info")
    if vcs:
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    else:
        fragment["sha256"] = origin.get("archive_info", {}).get("hashes", {}).get("sha256")
    pairs = [f"{key}={quote(value)}" for key, value in fragment.items() if value]
    if pairs:
        url += "#" + "&".join(pairs)
    return url


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host


def _wheel(installed: Distribution) -> bytes:
    """Repacks the running code, which needs neither its source tree nor a network."""
    files = _files_in(Path(__file__).parent.parent, "coursegen")
    files |= _files_in(Path(builtin_theme()), "coursegen/default_theme")
    info = f"coursegen-{installed.version}.dist-info"
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        text = installed.read_text(name)
        if text is None:
            raise UsageError(
                f"This installation has no {name} to make a wheel from. Pass --install-from URL."
            )
        files[f"{info}/{name}"] = text.encode()
    for name in installed.metadata.get_all("License-File") or []:
        licence = installed.read_text(f"licenses/{name}") or ""
        files[f"{info}/licenses/{name}"] = licence.encode()
    files[f"{info}/RECORD"] = _record(files, f"{info}/RECORD")
    return zip_bytes(files)


def _files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    files = {}
    for path in folder.rglob("*"):
        relative = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "__pycache__")) for part in relative.parts)
        if path.is_file() and not is_hidden:
            files[f"{prefix}/{relative.as_posix()}"] = path.read_bytes()
    return files


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    """A wheel's list of its files, with the hash and size of each but itself."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for name, content in sorted(files.items()):
        digest = urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
        writer.writerow([name, f"sha256={digest}", len(content)])
    writer.writerow([own_name, "", ""])
    return text.getvalue().encode()
