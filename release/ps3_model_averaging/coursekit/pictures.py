"""Pictures that are spelled out in a cell's text, as Colab saves a pasted one."""

import re
import zlib

_SPELLED_OUT = re.compile(r"data:(image/\w+);base64,([A-Za-z0-9+/=]+)")


def as_attachments(markdown: str) -> tuple[str, dict[str, dict[str, str]]]:
    """The text and its attachments, as Jupyter would have saved them.

    >>> as_attachments("![tree](data:image/png;base64,AA==)")
    ('![tree](attachment:4134031c)', {'4134031c': {'image/png': 'AA=='}})
    """
    attachments = {}

    def attach(picture: re.Match[str]) -> str:
        name = f"{zlib.crc32(picture[2].encode()):08x}"
        attachments[name] = {picture[1]: picture[2]}
        return f"attachment:{name}"

    return _SPELLED_OUT.sub(attach, markdown), attachments
