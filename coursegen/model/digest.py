"""Content hashes, for cache keys and asset names."""

from hashlib import sha256

from msgspec import msgpack

DIGEST_LENGTH = 32
_encode = msgpack.Encoder().encode


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:DIGEST_LENGTH]


def digest_of(*values: object) -> str:
    return digest(_encode(values))
