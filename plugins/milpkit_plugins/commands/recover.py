"""`milpkit recover`: the algebraic model behind some files, as code with each file's tables."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click
import numpy as np

import milpkit
from milpkit import MilpkitError, Parameter, ReadOptions, Targets
from milpkit.cli import json_option, print_json, print_table, reading_options
from milpkit_plugins.commands.recover_folder import DECISIONS, SCRIPT, ModelFolder
from milpkit_plugins.commands.run_flags import decisions_option
from milpkit_plugins.exports import FILE_NAMES, html_section
from milpkit_plugins.libraries.recovered import Recovered, formulation_of
from milpkit_plugins.libraries.recovered.formulation import DATA
from milpkit_plugins.libraries.recovered.words import with_borrowed_words
from milpkit_plugins.planners.vetting import Vetter
from milpkit_plugins.recovery.decisions import Decisions, Refused
from milpkit_plugins.recovery.recovery import recover_model
from milpkit_plugins.structure.selection import first_copies


@dataclass(frozen=True)
class RecoveredModel:
    """`sets` has each set's size in each target. `explained` is the share of nonzeros that rules place."""

    formulation: Recovered
    code: str
    sets: dict[str, list[int]]
    explained: float
    notes: list[str]
    folder: Path | None
    broken: list[str]
    """The facts of the targets that its instances break when all their data are drawn."""
    doubts: list[str]
    decisions: str
    """The text of decisions.toml."""

    def _repr_html_(self) -> str:
        """A notebook shows the model as mathematics."""
        formulation = self.formulation
        return html_section(formulation.model, formulation.examples, formulation.name, self.doubts)


def recover(
    targets: Targets,
    *,
    out: str | Path | None = None,
    name: str | None = None,
    export: str | Sequence[str] = (),
    decisions: str | Path | None = None,
    overwrite: bool = False,
    reading: ReadOptions = ReadOptions(),
) -> RecoveredModel:
    """The model that wrote the targets. `out` gets its code, and a folder of CSV tables for each target.

    It also gets the model as mathematics and, with `export="pyomo"`, as a Pyomo program. `decisions` is an
    edited decisions.toml. By default it is the one in `out`, if there is one.
    """
    folder = None if out is None else Path(out)
    exports = [export] if isinstance(export, str) else list(export)
    if exports and not folder:
        raise MilpkitError("An export goes into a folder. Name one with -o.")
    decided = Decisions() if decisions is None else Decisions.read(decisions)
    loaded = milpkit.load_targets(targets, reading)
    loaded = [loaded[place] for place in first_copies([target.instance for target in loaded])]
    if folder:
        ModelFolder(folder, loaded).check_free(overwrite, exports)
        if decisions is None and (decisions := ModelFolder(folder, loaded).decisions_file()):
            decided = Decisions.read(decisions)
    instances = [target.instance for target in loaded]
    try:
        recovery = recover_model(instances, decisions=decided, wording=with_borrowed_words)
    except Refused as error:
        raise MilpkitError(f"{error} Change {decisions}, or put a # before that line.") from None
    except MilpkitError as error:
        remedy = "`milpkit retrieve` and `milpkit generate` work without a recovered model too."
        raise MilpkitError(f"No model can be recovered. {error} {remedy}") from None
    name = name or (folder and folder.resolve().name) or "recovered"
    formulation = formulation_of(recovery, instances, None, name)
    sets = {name: recovery.data.sets[name].size.tolist() for name in recovery.model.sets}
    notes = [*recovery.notes, *formulation.generator.notes()]
    vetter = Vetter(instances, None)
    broken = list(vetter.examined(formulation, formulation.generator.fit(1.0, {})).broken)
    doubts = [
        *recovery.notes,
        *(f"With all data drawn anew, it breaks the fact that {fact}." for fact in broken),
    ]
    text = recovery.decisions_file()
    if folder:
        ModelFolder(folder, loaded).write_model(formulation, text, exports, doubts)
    return RecoveredModel(
        formulation, recovery.code, sets, formulation.explained, notes, folder, broken, doubts, text
    )


def _meaning(parameter: Parameter, formulation: Recovered) -> str:
    name, model, examples = parameter.name, formulation.model, formulation.examples
    if name in model.sets:
        members = examples.sets[name]
        return f"number of members ({members.examples()}); your files have {_span(members.size)}"
    if name in model.tables:
        table = model.tables[name]
        return f"a factor on {table[table.indices]}, which is {_span(examples.tables[name].values)}"
    if name in model.relations:
        return "a factor on its number of pairs"
    if not parameter.choices:
        return "a factor on how much the data vary"
    is_switch = isinstance(parameter.default, bool)
    described = True if is_switch else parameter.default  # A switch is described by what it turns on.
    return parameter.choices.get(described, "")


def _span(values: np.ndarray) -> str:
    return " to ".join(dict.fromkeys(f"{end:g}" for end in (values.min(), values.max())))


@click.command("recover")
@click.argument("targets", nargs=-1, required=True, type=click.Path())
@click.option("-o", "--out", type=click.Path(path_type=Path), help="The folder for the code and the tables.")
@click.option("--name", help="The formulation's name in a library.  [default: the folder's]")
@click.option("--export", type=click.Choice(["pyomo"]), multiple=True, help="Also write it for this tool.")
@decisions_option
@click.option("--overwrite", is_flag=True, help="Replace a model in the folder, with any edits.")
@reading_options
@json_option
def command(as_json: bool, **arguments: Any) -> None:
    """Recover the algebraic model behind TARGETS, from their names or else from their matrices."""
    found = recover(**arguments)
    parameters = found.formulation.parameters
    if as_json:
        listed = [{"name": p.name, "role": p.role, "default": p.default} for p in parameters]
        keys = ("sets", "explained", "notes", "code", "broken", "doubts")
        return print_json({key: getattr(found, key) for key in keys} | {"parameters": listed})
    click.echo(found.code)
    rows = [(p.name, p.default, _meaning(p, found.formulation)) for p in parameters]
    print_table(["--set", "default", "meaning"], rows)
    click.echo("\n" + "\n".join(note for note in found.notes if note not in found.doubts))
    if doubts := [note for note in found.notes if note in found.doubts]:
        click.echo("\nDoubts:\n" + "\n".join(f"- {doubt}" for doubt in doubts))
    share = int(1000 * found.explained + 1e-9) / 10
    click.echo(f"\nThe model rebuilds every target, and its rules place {share:g}% of the nonzeros.")
    if found.broken:
        click.echo(
            f"But it is not the whole of your model. With all data drawn anew, it breaks {len(found.broken)} "
            f"of the targets' facts, such as that {found.broken[0]}. `generate` keeps such tables from a "
            "target, or turns to another library."
        )
    else:
        click.echo("Samples with new data keep every fact that the checks find in the targets.")
    if found.folder:
        click.echo(f"Wrote {found.folder / SCRIPT}, and each target's tables in {found.folder / DATA}.")
        written = (found.folder / FILE_NAMES[form] for form in ("html", "latex", *arguments["export"]))
        click.echo(f"The model is also in {', '.join(map(str, written))}.")
        click.echo(f"To correct it or rename things, edit {found.folder / DECISIONS} and add --overwrite.")
