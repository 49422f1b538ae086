"""Text from a file, in the encodings that editors and spreadsheets save."""

from charset_normalizer import CharsetMatch, from_bytes

# The first that fits is taken: nearly any bytes fit the last.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def decode(content: bytes) -> CharsetMatch | None:
    """The text with its encoding, or None if none fits."""
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1)
    return min(readings, key=lambda reading: _ENCODINGS.index(reading.encoding), default=None)


def text_of(content: bytes) -> str:
    """For text that is only shown or searched, where a few wrong letters do no harm."""
    return str(decode(content) or content.decode(errors="replace"))
