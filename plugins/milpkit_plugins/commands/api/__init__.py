"""The Python functions of the main commands. The command hook offers them as `milpkit.NAME`."""
