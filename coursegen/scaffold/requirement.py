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


def requirement_files(installed: Distribution, override: str | None) -> dict[str, str | bytes]:
    """requirements.txt, and the wheel that it names if there is no remote source."""
    url = _checked(override) if override is not None else _recorded_url(installed)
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
    # pip fills ${NAME} in from the environment.
    if re.match(r"(git\+)?https?://[^/]*@", url) and not re.match(
        r"[^/]*//([^/@:]*:)?\$\{\w+\}@", url
    ):
        raise UsageError(
            "--install-from holds credentials, which would be committed. Write ${TOKEN} in their place."
        )
    return url


def _recorded_url(installed: Distribution) -> str | None:
    """Where pip fetched this very version, if a runner could fetch it there too."""
    origin = json.loads(installed.read_text("direct_url.json") or "{}")
    parts = urlsplit(origin.get("url", ""))
    # A runner has no SSH key, and a query is likely to be a token that expires.
    if parts.scheme != "https" or parts.query or _is_local(parts.hostname or ""):
        return None
    url = f"https://{parts.netloc.rpartition('@')[2]}{parts.path}"
    fragment = {"subdirectory": origin.get("subdirectory")}
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    else:
        fragment["sha256"] = origin.get("archive_info", {}).get("hashes", {}).get("sha256")
    return f"{url}#{'&'.join(f'{key}={quote(value)}' for key, value in fragment.items() if value)}".rstrip(
        "#"
    )


def _is_local(host: str) -> bool:
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host


def _wheel(installed: Distribution) -> bytes:
    """Repacks the running code, which needs neither its source tree nor a network."""
    folders = {
        "coursegen": Path(__file__).parent.parent,
        "coursegen/default_theme": Path(builtin_theme()),
    }
    files = {
        f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes()
        for prefix, folder in folders.items()
        for path in folder.rglob("*")
        if path.is_file()
        and not any(
            part.startswith((".", "__pycache__")) for part in path.relative_to(folder).parts
        )
    }
    info = f"coursegen-{installed.version}.dist-info"
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        if (text := installed.read_text(name)) is None:
            raise UsageError(
                f"This installation has no {name} to make a wheel from. Pass --install-from URL."
            )
        files[f"{info}/{name}"] = text.encode()
    for name in installed.metadata.get_all("License-File") or []:
        files[f"{info}/licenses/{name}"] = (installed.read_text(f"licenses/{name}") or "").encode()
    record = io.StringIO()
    rows = [
        (name, f"sha256={urlsafe_b64encode(sha256(data).digest()).decode().rstrip('=')}", len(data))
        for name, data in sorted(files.items())
    ]
    csv.writer(record, lineterminator="\n").writerows([*rows, (f"{info}/RECORD", "", "")])
    return zip_bytes(files | {f"{info}/RECORD": record.getvalue().encode()})
