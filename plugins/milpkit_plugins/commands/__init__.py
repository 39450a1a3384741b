"""Commands that stay out of the core."""

from milpkit import Command, hookimpl

SUMMARIES = {
    "search": "Find formulations from words.",
    "report": "Write a page that sets generated instances beside their targets.",
    "evaluate": "Rerun the paper's experiments with any plugins.",
    "train": "Train the gnn-clip embedder.",
}


@hookimpl
def milpkit_commands() -> list[Command]:
    return [
        Command(name, summary, f"{__name__}.{name}:command", f"{__name__}.{name}:{name}")
        for name, summary in SUMMARIES.items()
    ]
