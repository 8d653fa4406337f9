"""The Content Security Policy that each page carries."""

from base64 import b64encode
from hashlib import sha256

from coursegen.model.runtime import CDN, SANDBOX_BOOTSTRAP, pins
from coursegen.render.jobs import Context


def script_hash(script: str) -> str:
    return f"'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"


def content_security_policy(
    context: Context, inline_scripts: tuple[str, ...] = (), runs_code: bool = False
) -> str:
    """Figures need inline styles and `data:` images, which the build has filtered."""
    sources = {
        "default-src": ["'self'"],
        "script-src": ["'self'", *map(script_hash, inline_scripts)],
        "style-src": ["'self'", "'unsafe-inline'"],
        "img-src": ["'self'", "data:", "https:"],
        "media-src": ["'self'", "https:"],
        "frame-src": [f"https://{host}" for host in context.embeds] or ["'none'"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
    }
    if runs_code:
        # The sandbox inherits this policy, and narrows it.
        sources["script-src"] += [script_hash(SANDBOX_BOOTSTRAP), "blob:", "'wasm-unsafe-eval'"]
        sources["worker-src"] = ["'self'", "blob:"]
        if not context.runtime.vendored:
            folders = [pin.cdn_folder for pin in pins().libraries.values()]
            sources["connect-src"] = [
                "'self'",
                *(CDN + folder for folder in (*folders, pins().cdn_wheels)),
            ]
    for script in context.settings.scripts:
        # A policy's addresses have no query.
        sources["script-src"].append(script.src.partition("?")[0])
        sources.setdefault("connect-src", ["'self'"]).extend(script.destinations)
    return "; ".join(f"{directive} {' '.join(allowed)}" for directive, allowed in sources.items())
