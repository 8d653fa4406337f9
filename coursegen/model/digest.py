"""Content hashes, for cache keys and asset names."""

from hashlib import sha256

from msgspec import msgpack

DIGEST_LENGTH = 32
hasher = sha256  # for a content that comes in pieces
_encode = msgpack.Encoder().encode


def digest(data: bytes) -> str:
    return hasher(data).hexdigest()[:DIGEST_LENGTH]


def digest_of(*values: object) -> str:
    return digest(_encode(values))
