"""Text that a language model wrote: how its code is marked, and how its words are made safe to show."""

MARK = "# milpkit: model-written"
HEADER = f"{MARK}. While this line is here, milpkit runs the file only in its sandbox.\n"
LONGEST_LINE = 600


def printable(text: object) -> str:
    """One short line that cannot steer a terminal."""
    return " ".join("".join(c if c.isprintable() else " " for c in str(text)[:LONGEST_LINE]).split())
