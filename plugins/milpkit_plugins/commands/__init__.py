"""The default commands."""

from milpkit import Command, hookimpl

API, STRUCTURE = f"{__name__}.api", "milpkit_plugins.structure"
# Name, module of the click command, module of the Python function, summary.
MAIN = (
    ("generate", "generate", f"{API}.generation", "Write feasible instances like your files."),
    ("retrieve", "retrieve", f"{API}.retrieval", "Find the formulations closest to your files."),
    ("tune", "tune", f"{API}.generation", "Tune a formulation to a difficulty."),
    ("embed", "compare", f"{API}.comparison", "Save the files' embeddings."),
    ("compare", "compare", f"{API}.comparison", "Score how alike two groups of files are."),
    ("solve", "solve", f"{API}.solving", "Solve a file."),
    (
        "inspect",
        "inspect",
        f"{API}.inspection",
        "Show a file's sizes, variable types and constraint classes.",
    ),
    ("library", "library", f"{API}.catalogue", "List, show, index and check formulations."),
    ("plugins", "plugins", "milpkit", "List the installed plugins and their options."),
)


def _from(module: str, *names: str) -> tuple[str, ...]:
    return tuple(f"{module}:{name}" for name in names)


EXPORTS = {
    "generate": (
        f"{API}.streaming:stream",
        f"{API}.rerun:run_script",
        "milpkit_plugins.libraries.finding:find_formulation",
        *_from(f"{STRUCTURE}.archives", "graph_archive", "solution_archive"),
        *_from(f"{API}.script", "script_text", "script_holds"),
    ),
    "solve": (f"{API}.solving:to_model", "milpkit_plugins.solvers.points:obvious_point"),
    "embed": (f"{STRUCTURE}.embedding:unit_vectors",),
    "compare": (
        *_from(f"{STRUCTURE}.signatures", "Signature", "signature", "row_codes", "variable_types"),
        *_from(f"{STRUCTURE}.statistics", "STATISTICS", "statistics_of", "quick_statistics", "stat_likeness"),
    ),
    "inspect": (
        f"{API}.inspection:graph",
        "milpkit_plugins.learning:to_pyg",
        *_from(f"{STRUCTURE}.constraint_classes", "CONSTRAINT_CLASSES", "constraint_classes"),
        *_from(f"{STRUCTURE}.constraint_classes", "row_classes", "class_counts"),
    ),
    "retrieve": _from(f"{API}.retrieval", "Match", "Retrieval"),
    "library": _from(f"{API}.catalogue", "library_show", "library_index", "library_check"),
}
# Each of these is a module with a click `command`, and a function of its own name.
SUMMARIES = {
    "recover": "Recover the algebraic model behind your files.",
    "dataset": "Write splits with graphs and labels, for training.",
    "configure": "Find solver settings that solve your files faster.",
    "search": "Find formulations from words.",
    "report": "Write a page that sets generated instances beside their targets.",
    "evaluate": "Rerun the paper's experiments with any plugins.",
    "grow": "Have a language model write new formulations.",
    "train": "Train the gnn-clip embedder.",
}


@hookimpl
def milpkit_commands() -> list[Command]:
    return [
        Command(name, summary, f"{__name__}.{module}:{name}", f"{home}:{name}", EXPORTS.get(name, ()))
        for name, module, home, summary in MAIN
    ] + [
        Command(name, summary, f"{__name__}.{name}:command", f"{__name__}.{name}:{name}")
        for name, summary in SUMMARIES.items()
    ]
