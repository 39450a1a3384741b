"""The text of the file of decisions: the owner's lines, and milpkit's own as comments."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence

from milpkit_plugins.recovery.findings import Findings
from milpkit_plugins.recovery.printing import Printer
from milpkit_plugins.recovery.stack import COUNTER, Family

from .file import SIDES, VERSION, Decisions
from .patterns import COUNT
from .renaming import names_in
from .sets import NUMBERED, ORDERED, UNORDERED
from .tables import DATA, FIXED

Found = Mapping[str, tuple[str, str]]
"""For each key, what milpkit decided, and a remark."""
HEADER = """\
## What milpkit decided about your model. To decide for yourself, take the # off a line and change it.
## Then run `milpkit recover` again, or give this file to `milpkit generate --decisions`."""
HELP = {
    "patterns": "How names split. {I} is a label of the set I, {I:0_0} one in two pieces, and {#} a counter.",
    "sets": 'Each is "ordered", "numbered", "unordered", "same as I", or a list of its labels in order.',
    "tables": 'Each is "data" to draw anew, "fixed" at the values of a target, "computed", or a formula.',
    "names": "What things are to be called.",
}


def listing(findings: Findings, decisions: Decisions) -> str:
    printer = Printer(findings)
    every, _ = names_in(printer.code, findings)
    sections = {
        "patterns": [line for side in SIDES for line in _patterns(side, findings, decisions)],
        "sets": _lines(_sets(findings), decisions.sets, decisions),
        "tables": _lines(_tables(findings, printer), decisions.tables, decisions),
        "names": _lines({name: (name, "") for name in every}, decisions.names, decisions),
    }
    parts = ["\n".join([f"[{title}]", f"## {HELP[title]}", *lines]) for title, lines in sections.items()]
    return "\n\n".join([f"{HEADER}\nversion = {VERSION}", *parts]) + "\n"


def _toml(value: str | Sequence[str]) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


def _lines(found: Found, decided: Mapping[str, str | Sequence[str]], decisions: Decisions) -> list[str]:
    owned = {decisions.original(key): value for key, value in decided.items()}
    lines = []
    for key in {**found, **owned}:
        value, remark = found.get(key, ("", ""))
        line = f"{key} = {_toml(owned[key])}" if key in owned else f"# {key} = {_toml(value)}"
        lines.append(f"{line}  # {remark}" if remark else line)
    return lines


def _patterns(side: str, findings: Findings, decisions: Decisions) -> Iterator[str]:
    decided, lines = decisions.patterns_of(side), dict[str, None]()
    for family in findings.labelling.sides[side]:
        own = next((each.text for each in decided if each.is_of(family)), None)
        lines[f"    {_toml(own)}," if own else f"    # {_toml(_pattern(family, findings))},"] = None
    yield from (f"{side} = [", *lines, "]")


def _pattern(family: Family, findings: Findings) -> str:
    if family.counted:
        return family.pattern([COUNT])
    fields, joints = [], set("".join(family.pieces[1:-1]).replace(COUNTER, ""))
    for axis, spelling in enumerate(family.spellings):
        picture, *others = {re.sub(r"[^\W_]+", "0", label) for label in spelling.values()}
        is_needed = not others and not joints.isdisjoint(picture) and not {"{", "}"} & set(picture)
        fields.append(findings.sets.of(family, axis).set.name + f":{picture}" * is_needed)
    return family.pattern(fields).replace(family.counter or COUNTER, f"{{{COUNT}}}")


def _sets(findings: Findings) -> Found:
    found = {}
    for name, each in findings.sets.found.items():
        is_ordered = each.is_sequence or each.set.ordered
        word = ORDERED if is_ordered else NUMBERED if each.set.numbered else UNORDERED
        found[name] = word, repr(findings.data.sets[name].examples())[1:-1]
    return found


def _tables(findings: Findings, printer: Printer) -> Found:
    found, declared = {}, set(printer.tables)
    for table in findings.quantities:
        indices = f"over {', '.join(map(str, table.indices))}" if table.indices else ""
        if table.name in declared:
            found[table.name] = FIXED if table.held else DATA, indices
        elif table.formula is not None and not table.is_summary:
            found[table.name] = str(printer.final(table.formula)), indices
    return found
