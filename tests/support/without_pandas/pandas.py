"""Hides pandas from the processes that tests start.

milpkit does not need it, but pyarrow's first array imports it where it is installed.
That takes over a second.
"""

raise ModuleNotFoundError("No module named 'pandas'", name="pandas")
