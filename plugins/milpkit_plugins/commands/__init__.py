"""The default commands."""

from milpkit import Command, hookimpl

# The core has these commands' Python functions: name, module here, summary.
OF_THE_CORE = (
    ("generate", "generate", "Write feasible instances like your files."),
    ("retrieve", "retrieve", "Find the formulations closest to your files."),
    ("tune", "tune", "Tune a formulation to a difficulty."),
    ("embed", "compare", "Save the files' embeddings."),
    ("compare", "compare", "Score how alike two groups of files are."),
    ("solve", "solve", "Solve a file."),
    ("inspect", "inspect", "Show a file's sizes, variable types and constraint classes."),
    ("library", "library", "List, show, index and check formulations."),
    ("plugins", "plugins", "List the installed plugins and their options."),
)
# Each of these is a module with a click `command`, and a function of its own name.
SUMMARIES = {
    "recover": "Recover the algebraic model behind your files.",
    "search": "Find formulations from words.",
    "report": "Write a page that sets generated instances beside their targets.",
    "evaluate": "Rerun the paper's experiments with any plugins.",
    "train": "Train the gnn-clip embedder.",
}


@hookimpl
def milpkit_commands() -> list[Command]:
    return [
        Command(name, summary, f"{__name__}.{module}:{name}", f"milpkit:{name}")
        for name, module, summary in OF_THE_CORE
    ] + [
        Command(name, summary, f"{__name__}.{name}:command", f"{__name__}.{name}:{name}")
        for name, summary in SUMMARIES.items()
    ]
