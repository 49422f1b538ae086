"""A child's reply as bytes: its length, then MessagePack. Unlike a pickle, that runs no code.

JSON would take longer to spell out a simulation's draws than the simulation takes to make them.
"""

from typing import Any

import msgpack

_HEAD = 4


def _long_integer(number: int) -> msgpack.ExtType:
    return msgpack.ExtType(0, b"%d" % number)


def pack(reply: Any) -> bytes:
    body: bytes = msgpack.packb(reply, default=_long_integer, unicode_errors="surrogatepass")
    return len(body).to_bytes(_HEAD) + body


def is_whole(received: bytearray) -> bool:
    return len(received) >= _HEAD + int.from_bytes(received[:_HEAD])


def unpack(received: bytearray) -> Any:
    """Raises ValueError unless this is one reply.

    >>> unpack(bytearray(pack([0.1, float("inf"), 2**70, {"other": None}])))
    [0.1, inf, 1180591620717411303424, {'other': None}]
    """
    return msgpack.unpackb(
        received[_HEAD:],
        ext_hook=lambda kind, digits: int(digits),
        timestamp=1,  # as a float, should a child send the format's own type for a time
        max_bin_len=0,
        unicode_errors="surrogatepass",
    )
