"""The characters that PostgreSQL can't store: NUL, and halves of surrogate pairs."""

import re

SURROGATE = re.compile("[\ud800-\udfff]")
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def printable(text: str) -> str:
    """For text from elsewhere, such as a server's error, where refusing it would help nobody."""
    return UNSTORABLE.sub("\ufffd", text)
