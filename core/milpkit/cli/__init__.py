"""Flags and output for command plugins."""

from milpkit.cli.flags import assignments, json_option, plugin_options, reading_options
from milpkit.cli.output import print_json, print_table

__all__ = ["assignments", "json_option", "plugin_options", "print_json", "print_table", "reading_options"]
