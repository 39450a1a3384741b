"""Turns the bytes of a file that a person saved into text."""

ENCODINGS = ["utf-8", "cp1252", "latin-1"]
"""For a file with no byte-order mark, the first that fits. The last fits any."""


def decoded(content: bytes) -> tuple[str, str]:
    """The text, without a byte-order mark, and the name of its encoding."""
    from bs4 import UnicodeDammit

    if not content.strip(b"\xef\xbb\xbf\xfe\xff"):  # The library takes an empty result for a failure.
        return "", ENCODINGS[0]
    found = UnicodeDammit(content, user_encodings=ENCODINGS)
    return found.unicode_markup or "", found.original_encoding or ENCODINGS[0]
